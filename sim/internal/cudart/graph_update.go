package cudart

import "slices"

// The values of cudaGraphExecUpdateResult.
const (
	updated           = 0
	topologyChanged   = 2
	typeChanged       = 3
	sizeChanged       = 5
	attributesChanged = 8
)

// refusals name each difference that an update cannot make.
var refusals = map[int64]string{
	topologyChanged: "their nodes or edges", typeChanged: "the type of a node",
	sizeChanged: "the size of a 2D memset", attributesChanged: "whether a launch is cooperative",
}

func isCooperative(w work) bool {
	l, ok := w.(*launch)
	return ok && l.Cooperative
}

func resizesRows(old, next work) bool {
	f, ok := old.(*fill)
	return ok && f.size.height > 1 && f.size != next.(*fill).size
}

// difference says why one step's work cannot replace another's.
func difference(old, next work) int64 {
	switch {
	case old.nodeType() != next.nodeType():
		return typeChanged
	case isCooperative(old) != isCooperative(next):
		return attributesChanged
	case resizesRows(old, next):
		return sizeChanged
	case old.nodeType() == childNode:
		return old.(*executable).pair(next.(*executable)).result
	}
	return updated
}

// ends lists the steps that no other waits for.
func (e *executable) ends() (list []int) {
	awaited := make([]bool, len(e.steps))
	for _, s := range e.steps {
		for _, before := range s.after {
			awaited[before] = true
		}
	}
	for i := range e.steps {
		if !awaited[i] {
			list = append(list, i)
		}
	}
	return list
}

// pairing is the step of another executable that is to replace each one, or why that cannot be done.
type pairing struct {
	partners []int
	result   int64
	// at is the other's step that differs, and from the one that its differing edge leaves. Each may be -1.
	at, from int
}

// pair matches steps as CUDA does: the ends in their order, and back from there each step's edges in theirs.
// So the nodes need not have been made in the same order.
func (e *executable) pair(other *executable) pairing {
	p := pairing{slices.Repeat([]int{-1}, len(e.steps)), topologyChanged, -1, -1}
	if len(e.steps) != len(other.steps) {
		return p
	}
	stack, otherEnds, taken := e.ends(), other.ends(), make([]bool, len(other.steps))
	if len(stack) != len(otherEnds) {
		p.at = otherEnds[0]
		return p
	}
	for i, end := range stack {
		p.partners[end] = otherEnds[i]
	}
	for len(stack) > 0 {
		own := stack[len(stack)-1]
		p.at, stack = p.partners[own], stack[:len(stack)-1]
		old, next := e.steps[own], other.steps[p.at]
		if len(old.after) != len(next.after) {
			return p
		}
		for i, before := range old.after {
			switch partner := next.after[i]; {
			case p.partners[before] < 0 && !taken[partner]:
				p.partners[before], taken[partner], stack = partner, true, append(stack, before)
			case p.partners[before] != partner:
				p.from = partner
				return p
			}
		}
	}
	for i, old := range e.steps {
		p.at = p.partners[i]
		if p.result = difference(old.work, other.steps[p.at].work); p.result != updated {
			return p
		}
	}
	return pairing{p.partners, updated, -1, -1}
}

func (c *call) updateExecutable() {
	e, g := get[*executable](c, 0), get[*graph](c, 1)
	next := c.instantiate(g)
	p := e.pair(next)
	info := map[string]int64{"result": p.result}
	for field, at := range map[string]int{"errorNode": p.at, "errorFromNode": p.from} {
		if at >= 0 {
			info[field] = int64(g.nodes[at].handle)
		}
	}
	if c.putFields(2, info); p.result != updated {
		panic(c.refuse(errUpdateFailure, "%s and %s differ by %s; instantiate it afresh", c.argument(1), c.argument(0), refusals[p.result]))
	}
	c.adopt(e, next, p)
}

// adopt gives e the work of another of the same shape.
func (c *call) adopt(e, next *executable, p pairing) {
	c.hold(next.footprint() - e.footprint())
	for i, partner := range p.partners {
		e.steps[i].work = next.steps[partner].work
	}
}

func (c *call) updateChild() {
	e, ok := c.step().work.(*executable)
	c.require(ok, "the node is of another type")
	next := c.instantiate(get[*graph](c, 2))
	p := e.pair(next)
	if p.result != updated {
		panic(c.refuse(errUpdateFailure, "the new graph and the old differ by %s", refusals[p.result]))
	}
	c.adopt(e, next, p)
}
