package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/device"
)

// executable is a graph as it was when it was instantiated. It is also the work of a child's step.
type executable struct {
	marker
	steps []step // in the order of the graph's nodes
	order []int  // in which each step comes after those that it waits for
	// numbers has the step for each node's handle.
	numbers map[uint64]int
	flags   int64
	from    *graph
	last    *operation
}

type step struct {
	work     work
	after    []int
	disabled bool
}

func (*executable) sort() sort {
	return sort{"executable graph", "get one from a cudaGraphInstantiate that succeeds", errInvalidValue}
}

func (*executable) nodeType() nodeType { return childNode }

// The flags of an instantiation.
const (
	autoFreeOnLaunch = 1
	useNodePriority  = 8
)

var executableFunctions = table{
	"cudaGraphInstantiate":          (*call).createExecutable,
	"cudaGraphInstantiateWithFlags": (*call).createExecutable,
	"cudaGraphLaunch":               (*call).launchGraph,
	"cudaGraphExecUpdate":           (*call).updateExecutable,
	"cudaGraphUpload":               func(c *call) { get[*executable](c, 0); c.liveStream(1) },
	"cudaGraphExecGetFlags":         func(c *call) { c.put(1, get[*executable](c, 0).flags&autoFreeOnLaunch) },
	"cudaGraphNodeSetEnabled":       func(c *call) { c.switchableStep().disabled = c.Args[2] == 0 },
	"cudaGraphNodeGetEnabled":       func(c *call) { c.put(2, bit(!c.switchableStep().disabled)) },
	"cudaGraphExecDestroy": func(c *call) {
		e := get[*executable](c, 0)
		e.from.instances--
		c.hold(-e.footprint())
		c.forget(c.Args[0])
	},
}

func (c *call) createExecutable() {
	c.checkFlags(2, autoFreeOnLaunch|useNodePriority)
	g := get[*graph](c, 1)
	if g.instances > 0 {
		c.checkNoMemory(g, "have two executables at once; destroy the first")
	}
	e := c.instantiate(g)
	e.flags, e.from = c.Int(2), g
	c.create(e)
	g.instances++
	c.hold(e.footprint())
}

func (e *executable) footprint() (n int64) {
	for _, s := range e.steps {
		if n += footprint(s.work) + edgeBytes*int64(len(s.after)); s.work.nodeType() == childNode {
			n += s.work.(*executable).footprint()
		}
	}
	return n
}

func (c *call) instantiate(g *graph) *executable {
	e := &executable{numbers: map[uint64]int{}}
	for i, n := range g.nodes {
		e.numbers[n.handle] = i
	}
	for _, n := range g.nodes {
		c.Charge(callWork + int64(len(n.after)))
		s := step{work: n.work}
		if inner, ok := n.work.(*child); ok {
			s.work = c.instantiate(inner.graph)
		}
		for _, before := range n.after {
			s.after = append(s.after, e.numbers[before.handle])
		}
		e.steps = append(e.steps, s)
	}
	entered, placed := make([]bool, len(e.steps)), make([]bool, len(e.steps))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		c.require(!entered[i], "the nodes wait for each other in a circle")
		entered[i] = true
		for _, before := range e.steps[i].after {
			place(before)
		}
		placed[i], e.order = true, append(e.order, i)
	}
	for i := range e.steps {
		place(i)
	}
	return e
}

// step is what the second argument, a node, has become in the first.
func (c *call) step() *step {
	e := get[*executable](c, 0)
	i, ok := e.numbers[get[*node](c, 1).handle]
	if !ok {
		panic(c.refuse(errInvalidValue, "%s was not in the graph when %s was instantiated", c.argument(1), c.argument(0)))
	}
	return &e.steps[i]
}

func (c *call) switchableStep() *step {
	s := c.step()
	c.require(s.work.nodeType() <= fillNode, "only a kernel, a copy or a memset can be disabled")
	return s
}

func (c *call) launchGraph() {
	e, s := get[*executable](c, 0), c.liveStream(1)
	if e.flags&autoFreeOnLaunch == 0 {
		c.require(!e.holdsMemory(), "memory that its last launch allocated has not been freed")
	}
	e.last = c.issue(s, marker{}, c.expand(e, s, c.issue(s, marker{}, e.last)))
}

// holdsMemory reports whether memory that the graph leaves allocated is still in use.
func (e *executable) holdsMemory() bool {
	return slices.ContainsFunc(e.steps, func(s step) bool {
		a, allocates := s.work.(graphAllocation)
		return allocates && !a.Freed && e.last.isDone()
	})
}

// expand makes an operation of each step, and gives one that ends with them all.
func (c *call) expand(e *executable, s *stream, begin *operation) *operation {
	ops, end := make([]*operation, len(e.steps)), begin
	for _, i := range e.order {
		current, after := e.steps[i], begin
		c.Charge(callWork + int64(len(current.after)))
		for _, before := range current.after {
			after = c.join(after, ops[before])
		}
		if current.disabled {
			current.work = marker{}
		}
		ops[i] = c.scheduleStep(current.work, s, after)
		end = c.join(end, ops[i])
	}
	return end
}

func (c *call) scheduleStep(w work, s *stream, after *operation) *operation {
	if inner, ok := w.(*executable); ok {
		return c.expand(inner, s, after)
	}
	if w.nodeType() == waitNode {
		after = c.join(after, w.(*eventWork).event.last)
	}
	op := c.schedule(&operation{work: w, stream: s, latency: device.NodeNanoseconds}, after)
	if w.nodeType() == recordNode {
		w.(*eventWork).event.record(op)
	}
	return op
}
