package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

// graph is work with an order, kept for later.
type graph struct {
	handle uint64
	nodes  []*node // in the order of their making
	// borrowed is set while a capture or a parent's node owns it.
	borrowed bool
	lent     *memory.Allocation
	// hasMemory is set once a node allocates or frees.
	hasMemory bool
	instances int // that are not destroyed
}

func (*graph) sort() sort {
	return sort{"graph", "get one from cudaGraphCreate, or from a capture that ends without an error", errInvalidValue}
}

type node struct {
	handle uint64
	graph  *graph
	work   work
	after  []*node
	// original is the handle of the node that this one is a clone of.
	original uint64
	lent     *memory.Allocation
}

func (*node) sort() sort {
	return sort{"node", "get one from a call that adds a node, or from cudaGraphGetNodes", errInvalidValue}
}

// nodeType is a cudaGraphNodeType.
type nodeType int64

const (
	kernelNode nodeType = iota
	copyNode
	fillNode
	hostNode
	childNode
	emptyNode
	waitNode
	recordNode
	allocateNode nodeType = 10
	freeNode     nodeType = 11
)

// child is the work of running a whole graph, which its node owns.
type child struct {
	marker
	graph *graph
}

func (*child) nodeType() nodeType { return childNode }

var graphFunctions = table{
	"cudaGraphCreate": func(c *call) {
		c.checkFlags(1, 0)
		g := &graph{}
		g.handle = c.create(g)
	},
	"cudaGraphDestroy": func(c *call) {
		g := get[*graph](c, 0)
		c.require(!g.borrowed, "%s belongs to another graph, or to a capture", c.argument(0))
		c.dropGraph(g)
	},
	"cudaGraphClone": func(c *call) {
		c.result(0)
		g := c.clone(get[*graph](c, 1))
		g.borrowed = false
		c.put(0, int64(g.handle))
	},
	"cudaGraphNodeFindInClone":    (*call).findInClone,
	"cudaGraphDestroyNode":        (*call).destroyNode,
	"cudaGraphAddDependencies":    eachEdge((*call).addEdge),
	"cudaGraphRemoveDependencies": eachEdge((*call).removeEdge),

	"cudaGraphDebugDotPrint": (*call).printDot,
	"cudaGraphGetEdges":      (*call).getEdges,
	"cudaGraphNodeGetType":   func(c *call) { c.put(1, int64(get[*node](c, 0).work.nodeType())) },
	"cudaGraphGetNodes":      func(c *call) { c.putNodes(2, get[*graph](c, 0).nodes) },
	"cudaGraphGetRootNodes": func(c *call) {
		c.putNodes(2, c.nodesWhere(get[*graph](c, 0), func(n *node) bool { return len(n.after) == 0 }))
	},
	"cudaGraphNodeGetDependencies": func(c *call) { c.putNodes(3, get[*node](c, 0).after) },
	"cudaGraphNodeGetDependentNodes": func(c *call) {
		n := get[*node](c, 0)
		c.putNodes(3, c.followersOf(n))
	},
}

// newGraph makes a graph that the program does not own yet.
func (c *call) newGraph() *graph {
	g := &graph{borrowed: true}
	g.handle = c.register(g)
	return g
}

// edgeBytes is what an edge counts against the memory limit.
const edgeBytes = 16

func (c *call) addNode(g *graph, w work, after []*node) *node {
	c.Charge(callWork + int64(len(after)))
	c.hold(footprint(w) + edgeBytes*int64(len(after)))
	n := &node{graph: g, work: w, after: slices.Clone(after)}
	n.handle, g.nodes = c.register(n), append(g.nodes, n)
	return n
}

// dropNode gives back all that a node holds.
func (c *call) dropNode(n *node) {
	if w, ok := n.work.(*child); ok {
		c.dropGraph(w.graph)
	}
	c.reclaim(n.lent)
	c.hold(-footprint(n.work) - edgeBytes*int64(len(n.after)))
	c.forget(n.handle)
}

func (c *call) dropGraph(g *graph) {
	for _, n := range g.nodes {
		c.dropNode(n)
	}
	c.reclaim(g.lent)
	c.forget(g.handle)
}

// lend is n bytes of host memory that belong to a graph or a node, for a result that is a pointer.
func (c *call) lend(lent **memory.Allocation, n int64) memory.Pointer {
	if *lent == nil || (*lent).Size < n {
		c.reclaim(*lent)
		*lent = libc.Allocate(c.Call, memory.Heap, n)
		(*lent).Name, (*lent).Type = "the graph's own array", nil
	}
	return (*lent).Start()
}

func (c *call) reclaim(lent *memory.Allocation) {
	if lent != nil && !lent.Freed {
		c.Memory().Free(lent, c.Span())
	}
}

func (c *call) destroyNode() {
	n := get[*node](c, 0)
	c.require(!slices.ContainsFunc(c.captures, func(k *capture) bool { return k.graph == n.graph }), "its graph is still being captured")
	c.checkNoMemory(n.graph, "lose a node")
	for _, follower := range c.followersOf(n) {
		c.removeEdge(n, follower)
	}
	n.graph.nodes = slices.DeleteFunc(n.graph.nodes, func(other *node) bool { return other == n })
	c.dropNode(n)
}

func (c *call) clone(g *graph) *graph {
	c.checkNoMemory(g, "be copied")
	made, twins := c.newGraph(), map[*node]*node{}
	for _, n := range g.nodes {
		w := n.work
		if inner, ok := w.(*child); ok {
			w = &child{graph: c.clone(inner.graph)}
		}
		twins[n] = c.addNode(made, w, n.after)
		twins[n].original = n.handle
	}
	for _, twin := range made.nodes {
		for i, before := range twin.after {
			twin.after[i] = twins[before]
		}
	}
	return made
}

func (c *call) findInClone() {
	original := get[*node](c, 1)
	found := c.nodesWhere(get[*graph](c, 2), func(n *node) bool { return n.original == original.handle })
	c.require(len(found) > 0, "%s has no clone of %s", c.argument(2), c.argument(1))
	c.put(0, int64(found[0].handle))
}

func (c *call) nodesWhere(g *graph, wanted func(*node) bool) (found []*node) {
	for _, n := range g.nodes {
		if c.Charge(1 + int64(len(n.after))); wanted(n) {
			found = append(found, n)
		}
	}
	return found
}

func (c *call) followersOf(n *node) []*node {
	return c.nodesWhere(n.graph, func(other *node) bool { return slices.Contains(other.after, n) })
}

// nodeIn is one of the array of nodes that argument i points to, which must be part of a graph.
func (c *call) nodeIn(g *graph, i int, index int64) *node {
	if c.Pointer(i) == 0 {
		panic(c.refuse(errInvalidValue, "the array of nodes is null, but its count is not 0"))
	}
	n := getWithin[*node](c, i, c.handleAt(c.Pointer(i), index))
	if n.graph != g {
		panic(c.refuse(errInvalidValue, "a node in %s belongs to another graph", c.argument(i)))
	}
	return n
}

// eachEdge is a function that is given two arrays of nodes, the ends of some edges.
func eachEdge(change func(c *call, from, to *node)) function {
	return func(c *call) {
		g := get[*graph](c, 0)
		for i := range c.size(4) {
			c.checkPlainEdge(3, i)
			change(c, c.nodeIn(g, 1, i), c.nodeIn(g, 2, i))
		}
	}
}

// checkPlainEdge looks at one of the cudaGraphEdgeData that argument i points to, if it is not null.
func (c *call) checkPlainEdge(i int, index int64) {
	if c.Pointer(i) != 0 && bytecode.Decode(c.element(c.Pointer(i), c.Types[i].Elem, index).data) != 0 {
		libc.Unsupported(c.Call, "edges of a graph that have a port or a type")
	}
}

// checkEdgesGoWithNodes is given two arguments of a query, the arrays for its answer.
func (c *call) checkEdgesGoWithNodes(edges, nodes int) {
	c.require(c.Pointer(edges) == 0 || c.Pointer(nodes) != 0, "it gives the data of edges only along with their nodes")
}

func (c *call) addEdge(from, to *node) {
	c.require(from != to, "a node cannot wait for itself")
	c.require(!slices.Contains(to.after, from), "the node waits for that one already")
	c.Charge(int64(len(to.after)))
	c.hold(edgeBytes)
	to.after = append(to.after, from)
}

func (c *call) removeEdge(from, to *node) {
	c.checkNoMemory(to.graph, "lose an edge")
	i := slices.Index(to.after, from)
	c.require(i >= 0, "the node does not wait for that one")
	c.hold(-edgeBytes)
	to.after = slices.Delete(to.after, i, i+1)
}

// putNodes answers a query whose arrays are the arguments from 1 on, and whose
// argument count points to their length. With no arrays, it gives the length needed.
func (c *call) putNodes(count int, lists ...[]*node) {
	length, edges := int64(len(lists[0])), count-1
	hasEdges := edges > len(lists)
	if hasEdges {
		c.checkEdgesGoWithNodes(edges, 1)
	}
	if c.Pointer(1) != 0 {
		room := int64(min(uint64(c.object(count).number()), memory.MaxSize))
		length = min(length, room)
		for i, list := range lists {
			c.Fill(c.result(1+i), 0, 8*room)
			for j, n := range list[:length] {
				libc.Store(c.Call, c.Pointer(1+i).Add(8*int64(j)), 8, n.handle)
			}
		}
		if hasEdges && c.Pointer(edges) != 0 {
			c.Fill(c.Pointer(edges), 0, room*c.Types[edges].Elem.Size()) // every edge is of the plain kind
		}
	}
	c.put(count, length)
}

func (c *call) getEdges() {
	var from, to []*node
	for _, n := range c.nodesWhere(get[*graph](c, 0), func(n *node) bool { return len(n.after) > 0 }) {
		for _, before := range n.after {
			from, to = append(from, before), append(to, n)
		}
	}
	c.putNodes(4, from, to)
}
