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

// difference says why other cannot replace e, and at which step, or -1.
func (e *executable) difference(other *executable) (result int64, at int) {
	if len(e.steps) != len(other.steps) {
		return topologyChanged, -1
	}
	for i, old := range e.steps {
		switch next := other.steps[i]; {
		case old.work.nodeType() != next.work.nodeType():
			return typeChanged, i
		case !slices.Equal(old.after, next.after):
			return topologyChanged, i
		case isCooperative(old.work) != isCooperative(next.work):
			return attributesChanged, i
		case resizesRows(old.work, next.work):
			return sizeChanged, i
		case old.work.nodeType() == childNode:
			if result, _ := old.work.(*executable).difference(next.work.(*executable)); result != updated {
				return result, i
			}
		}
	}
	return updated, -1
}

// firstMismatch is where two lists of one length first differ, or -1.
func firstMismatch(a, b []int) int {
	for i := 0; len(a) == len(b) && i < len(a); i++ {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

func (c *call) updateExecutable() {
	e, g := get[*executable](c, 0), get[*graph](c, 1)
	next := c.instantiate(g)
	result, at := e.difference(next)
	info := map[string]int64{"result": result}
	if at >= 0 {
		info["errorNode"] = int64(g.nodes[at].handle)
		if i := firstMismatch(e.steps[at].after, next.steps[at].after); i >= 0 && result == topologyChanged {
			info["errorFromNode"] = int64(g.nodes[at].after[i].handle)
		}
	}
	if c.putFields(2, info); result != updated {
		panic(c.refuse(errUpdateFailure, "%s and %s differ by %s; instantiate it afresh", c.argument(1), c.argument(0), refusals[result]))
	}
	c.adopt(e, next)
}

// adopt gives e the work of another of the same shape.
func (c *call) adopt(e, next *executable) {
	c.hold(next.footprint() - e.footprint())
	for i := range e.steps {
		e.steps[i].work = next.steps[i].work
	}
}

func (c *call) updateChild() {
	e, ok := c.step().work.(*executable)
	c.require(ok, "the node is of another type")
	next := c.instantiate(get[*graph](c, 2))
	if result, _ := e.difference(next); result != updated {
		panic(c.refuse(errUpdateFailure, "the new graph and the old differ by %s", refusals[result]))
	}
	c.adopt(e, next)
}
