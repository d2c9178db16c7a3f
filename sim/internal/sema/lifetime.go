package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// full checks a full expression, and destroys its temporaries after it.
func (c *checker) full(check func() ir.Expr) ir.Expr {
	b := c.body
	outerSetup, outerTemporaries := b.setup, b.temporaries
	b.setup, b.temporaries = nil, nil
	defer func() { b.setup, b.temporaries = outerSetup, outerTemporaries }()
	x := check()
	if len(b.setup) == 0 {
		return x
	}
	span := b.setup[0].Where()
	slices.Reverse(b.temporaries)
	setup, cleanup := effects(span, b.setup...), effects(span, b.temporaries...)
	switch {
	case x == nil || x.Type().Kind == types.Void:
		return effects(span, setup, onThrow(x, cleanup), cleanup)
	case cleanup == nil:
		return after(setup, x)
	}
	compute, result := spill(x)
	return after(effects(span, setup, onThrow(compute, cleanup), cleanup), result)
}

// destroyLater has a temporary destroyed at the end of the full expression,
// provided that the result, which marks it as built, was evaluated.
func (c *checker) destroyLater(place ir.Expr) ir.Expr {
	cleanup := c.destroy(place)
	if cleanup == nil {
		return nil
	}
	span := place.Where()
	built := temporary(boolType, span)
	c.body.setup = append(c.body.setup, zero(built))
	c.body.temporaries = append(c.body.temporaries, when(load(built), cleanup))
	return assign(built, truth(true, span))
}

// extendLifetime holds a temporary for as long as the local reference that is bound to it.
func (c *checker) extendLifetime(op operand) ir.Expr {
	held := temporary(op.t, op.span)
	c.atBlockEnd(c.destroy(held))
	return placeAfter(put(held, op), held)
}

// keeperFor holds a temporary for as long as the variable that a place is part of, if there is one.
func (c *checker) keeperFor(place ir.Expr) func(operand) ir.Expr {
	switch p := place.(type) {
	case *ir.Member:
		return c.keeperFor(p.Base)
	case *ir.GlobalRef:
		return c.keepForever
	case *ir.LocalRef:
		if p.Local.Name != "" {
			return c.keepIfBuilt
		}
	}
	return c.place
}

// keepIfBuilt is extendLifetime for a temporary that one side of a ?: may leave unbuilt.
func (c *checker) keepIfBuilt(op operand) ir.Expr {
	held, cleanup := c.placeWithCleanup(op)
	c.extendOwner(operand{cleanup: cleanup})
	return held
}

// placeWithCleanup is place, with what destroys the temporary if it makes one that needs that.
func (c *checker) placeWithCleanup(op operand) (held, cleanup ir.Expr) {
	if held = c.place(op); op.category == prvalue && c.needsDestroying(op.t) && len(c.body.temporaries) > 0 {
		cleanup = c.body.temporaries[len(c.body.temporaries)-1]
	}
	return held, cleanup
}

// extendOwner is extendLifetime for a member of a temporary, which keeps the whole.
func (c *checker) extendOwner(member operand) {
	if i := slices.Index(c.body.temporaries, member.cleanup); i >= 0 {
		c.body.temporaries = slices.Delete(c.body.temporaries, i, i+1)
		c.atBlockEnd(member.cleanup)
	}
}

func (c *checker) needsDestroying(t *types.Type) bool {
	cl := c.classOf(t.Innermost())
	return cl != nil && cl.busy[destructor]
}

// destroy runs the destructors of the object at a pure place.
func (c *checker) destroy(place ir.Expr) ir.Expr {
	t, span := place.Type(), place.Where()
	switch {
	case !c.needsDestroying(t) || isUnsized(t):
		return nil
	case t.Kind == types.Array:
		return eachElement(firstElement(place), lengthOf(t, span), true, c.destroy)
	}
	object := objectAt(place)
	object.exact = true
	return c.call(c.destructorOf(c.classOf(t)), &object, nil, inOrder, span).x
}

// destroyAny is destroy for an object that may be part of one of a derived class.
func (c *checker) destroyAny(place ir.Expr) ir.Expr {
	cl := c.classOf(place.Type())
	if cl == nil || !cl.virtualDestructor {
		return c.destroy(place)
	}
	f, this := c.destructorOf(cl), addressOf(place)
	c.requireUsable(f, place.Where())
	return c.invoke(c.dispatch(f, this), voidType, this, nil, inOrder, place.Where()).x
}

// ifThrown has an object that is already built destroyed if an exception leaves the block.
func (c *checker) ifThrown(place ir.Expr) {
	if c.body.function.onHost() && c.needsDestroying(place.Type()) {
		c.body.block.undo = c.destroy(place)
	}
}
