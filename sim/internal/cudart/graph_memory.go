package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/memory"
)

// graphMemory says which graphs have a node for an allocation. Either its owner frees it, or any others do.
type graphMemory struct {
	owner   *graph
	freedBy []*graph
}

// graphAllocation is the work of bringing a graph's own memory to life. That keeps
// its address and its bytes from one launch to the next, and between is only marked as freed.
type graphAllocation struct{ *memory.Allocation }

func (graphAllocation) nodeType() nodeType          { return allocateNode }
func (a graphAllocation) perform(*call, *operation) { a.Bind(a.Data) }

func (c *call) newGraphAllocation(g *graph, a *memory.Allocation) work {
	c.graphOwned[a], g.hasMemory = &graphMemory{owner: g}, true
	a.Close()
	return graphAllocation{a}
}

func (c *call) readAllocationNode(i int) work {
	params := c.object(i)
	c.checkPoolProps(params.at("poolProps"))
	c.require(params.size("bytesize") > 0, "a node must allocate at least one byte")
	a := c.newMemory(memory.Device, params.size("bytesize"))
	params.at("dptr").set(int64(a.Start()))
	c.putValue(i, params)
	return c.newGraphAllocation(get[*graph](c, 1), a)
}

func (c *call) readGraphFree(g *graph, i int) work {
	a := c.Memory().Find(c.Pointer(i))
	m := c.graphOwned[a]
	if m == nil || c.Pointer(i) != a.Start() {
		panic(c.refuse(errInvalidValue, "a graph can free only what a graph allocated, and %s is not that", c.argument(i)))
	}
	c.Charge(int64(len(m.freedBy)))
	c.require(!slices.Contains(m.freedBy, g), "the graph frees %s already", c.argument(i))
	c.require(!slices.Contains(m.freedBy, m.owner), "%s is freed by the graph that allocates it", c.argument(i))
	c.require(g != m.owner || len(m.freedBy) == 0, "%s is freed by another graph", c.argument(i))
	m.freedBy, g.hasMemory = append(m.freedBy, g), true
	return release{a, c.Span()}
}

// checkNoMemory refuses what would let a graph's memory be in two places, or in none.
func (c *call) checkNoMemory(g *graph, what string) {
	if g.hasMemory {
		panic(c.refuse(errNotSupported, "a graph that allocates or frees memory cannot %s", what))
	}
}
