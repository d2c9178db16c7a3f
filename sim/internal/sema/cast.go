package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// castExpr is a named cast, or C's when keyword is empty.
func (c *checker) castExpr(keyword string, t *types.Type, op operand, span source.Span) operand {
	if keyword == "dynamic_cast" {
		return c.dynamicCast(t, op, span)
	}
	if keyword == "" || keyword == "static_cast" {
		if result, ok := c.staticCast(t, op, keyword == "", span); ok {
			result.null = op.null && t.IsInteger() && c.nullIsLoose()
			return result.spanning(span)
		}
	}
	if keyword != "static_cast" {
		c.checkCastKeyword(keyword, op, t, span)
		if result, ok := c.reinterpretCast(t, c.typed(op), span); ok {
			return result.spanning(span)
		}
	}
	m := c.errorf(span, "%s cannot be cast to %s", op, t)
	if keyword == "static_cast" && t.Kind == types.Pointer && op.is(types.Pointer) {
		m.help("between unrelated pointer types, use reinterpret_cast")
	}
	panic(m)
}

// staticCast converts a value. When loose, as in C's casts, it may drop const.
func (c *checker) staticCast(t *types.Type, op operand, loose bool, span source.Span) (operand, bool) {
	switch {
	case t.Kind == types.Void:
		return valueOf(nothing(c.discard(op), span)), true
	case t.IsReference():
		return c.referenceCast(t, op, loose, span)
	case t.Kind == types.Class:
		return c.construct(t, &initializer{form: syntax.ParenForm, args: []operand{op}, span: span}), true
	case !t.IsScalar():
		return op, false
	case c.isWide(op.t) && isArithmetic(t):
		return c.convertWide(op, t), true
	case op.is(types.Class):
		via := c.userConversion(op, t, explicitToo)
		if via == nil {
			return op, false
		}
		op = c.convertBy(via, op, t)
	}
	if op.t != nil && c.convertsInC(op, t) {
		return valueOf(cast(c.value(op).x, t)), true
	}
	if _, ok := c.match(op, t, standardOnly); ok {
		return valueOf(c.convert(op, t, "")), true
	}
	op = c.value(op)
	number := func(t *types.Type) bool { return isArithmetic(t) || t.Kind == types.Enumeration }
	switch {
	case number(t) && number(op.t), t.Kind == types.Bool && op.is(types.Nullptr):
		return valueOf(cast(op.x, t)), true
	case t.Kind != types.Pointer || !op.is(types.Pointer) || !loose && !covers(t.Elem, op.t.Elem):
		return op, false
	case op.t.Elem.Kind == types.Void:
		return valueOf(cast(op.x, t)), true
	}
	moved, related := c.toRelative(op.x, t)
	return valueOf(moved), related
}

func (c *checker) referenceCast(t *types.Type, op operand, loose bool, span source.Span) (operand, bool) {
	if op.t != nil && op.category != prvalue && !op.is(types.Function) && (loose || covers(t.Elem, op.t)) && op.bitField() == nil {
		if moved, related := c.toRelative(addressOf(op.x), stored(t)); related {
			return referent(moved, t, span), true
		}
	}
	if _, ok := c.match(op, t, userToo); !ok {
		return op, false
	}
	var cleanup ir.Expr
	result := referent(c.bind(op, t, "", func(value operand) (held ir.Expr) {
		held, cleanup = c.placeWithCleanup(value)
		return held
	}), t, span)
	result.cleanup = cleanup
	return result, true
}

// toRelative converts a pointer, which moves if it comes to point to a base or a derived class. Null stays null.
func (c *checker) toRelative(ptr ir.Expr, t *types.Type) (moved ir.Expr, related bool) {
	span, elem := ptr.Where(), ptr.Type().Elem
	if same := types.Same(elem.Plain(), t.Elem.Plain()); same || elem.Kind != types.Class || t.Elem.Kind != types.Class {
		return cast(ptr, t), same
	}
	from, to := c.classOf(elem), c.classOf(t.Elem)
	up, fixedUp := from.distanceTo(to)
	down, fixedDown := to.distanceTo(from)
	first, held := spill(ptr)
	switch {
	case up != down:
		moved = shift(held, up-down, t)
	case !fixedUp && from.derivesFrom(to):
		moved = cast(addressOf(c.baseOf(deref(held, span), to, span)), t)
	case !fixedDown && to.derivesFrom(from):
		panic(c.errorf(span, "%s is a virtual base of %s, so only dynamic_cast can go from it to that", from.t, to.t))
	default:
		return cast(ptr, t), fixedUp || fixedDown
	}
	return after(first, choose(cast(held, boolType), moved, integer(t.Plain(), 0, span), span)), true
}

// distanceTo is where an ancestor lies in cl, unless it is none or that takes a virtual base.
func (cl *class) distanceTo(ancestor *class) (distance int64, fixed bool) {
	path, ok := cl.pathTo(ancestor)
	for _, step := range path {
		if distance += step.field.Offset; step.virtual {
			return 0, false
		}
	}
	return distance, ok
}

func (c *checker) reinterpretCast(t *types.Type, op operand, span source.Span) (operand, bool) {
	if t.IsReference() {
		if op.category == prvalue || op.bitField() != nil || op.is(types.Function) {
			return op, false
		}
		return referent(cast(addressOf(op.x), stored(t)), t, span), true
	}
	op = c.value(op)
	switch {
	case t.IsInteger() && isPointerLike(op.t) && t.Size() < 8:
		c.refuseOnHost(c.errorf(span, "%s takes 8 bytes, so it does not fit in %s", op, t).help("cast it to size_t first, or print it with %%p"))
		return valueOf(cast(cast(op.x, sizeType), t)), true
	case t.IsInteger() && isPointerLike(op.t), t.IsScalar() && types.Same(t.Plain(), op.t),
		t.Kind == types.Pointer && (op.is(types.Pointer) || op.t.IsInteger() || op.is(types.Enumeration)):
		return valueOf(cast(op.x, t)), true
	default:
		return op, false
	}
}

// constructExpr is T(args), T{args} or the compound literal (T){args}.
func (c *checker) constructExpr(x *syntax.Construct) operand {
	init := c.initializer(x.Init)
	init.span = x.Span
	t := c.initialisedType(x.Type, init)
	if init.form == syntax.ParenForm && len(init.args) == 1 && init.args[0].list == nil {
		return c.castExpr("", t, init.args[0], x.Span)
	}
	if x.Compound && c.inC(x.Span) {
		return c.compoundLiteral(c.construct(t, init))
	}
	return c.construct(t, init)
}

// construct is a prvalue of type t.
func (c *checker) construct(t *types.Type, init *initializer) operand {
	span := init.span
	switch {
	case t.Kind == types.Void:
		return valueOf(nothing(nil, span))
	case t.IsReference():
		return c.castExpr("static_cast", t, c.soleValue(t, init), span)
	case t.Kind == types.Function:
		panic(c.errorf(span, "%s is the type of a function, so no value of it can be made", t))
	case t.IsScalar():
		op := valueOf(c.scalarInit(t, init)).spanning(span)
		op.null = len(init.args) == 0 && t.IsInteger() // as both nvcc and g++ have it
		return op
	case isUnsized(t):
		t = c.sizeFromInitializer(t, init)
	}
	c.requireConcrete(t, span)
	build := func(dst ir.Expr) ir.Expr { return c.initialise(dst, t, init) }
	if c.unevaluated { // nothing will build it, yet it must be valid
		build(temporary(t, span))
	}
	return operand{t: t, span: span, build: build}
}
