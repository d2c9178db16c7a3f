package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// conditional is cond ? a : b.
func (c *checker) conditional(x *syntax.Conditional) operand {
	test := c.expr(x.Cond)
	if x.Then != nil {
		return c.either(c.condition(test), c.typed(c.expr(x.Then)), c.typed(c.expr(x.Else)), x.Span).spanning(x.Span)
	}
	first, once := spill(c.value(c.builtinOperand(test)).x) // GNU's "a ?: b"
	return then(first, c.either(c.condition(valueOf(once)), valueOf(once), c.typed(c.expr(x.Else)), x.Span))
}

func (c *checker) either(cond ir.Expr, a, b operand, span source.Span) operand {
	switch {
	case a.throws && !b.throws:
		return then(when(cond, a.x), b)
	case b.throws && !a.throws:
		return then(when(unary(ir.Not, cond, span), b.x), a)
	}
	if a.category != prvalue && a.category == b.category {
		a, b = c.asBaseLike(a, b), c.asBaseLike(b, a)
	}
	alike := types.Same(a.t.Plain(), b.t.Plain())
	if alike && a.category != prvalue && a.category == b.category && !a.is(types.Function) && a.bitField() == nil && b.bitField() == nil {
		t := types.PointerTo(a.t.Qualified(b.t.Qualifiers()))
		op := objectAt(deref(choose(cond, cast(addressOf(a.x), t), cast(addressOf(b.x), t), span), span))
		if op.category, op.text = a.category, a.text && b.text; a.t.IsScalar() {
			op.short = choose(cond, c.value(a).x, c.value(b).x, span)
		}
		return op
	}
	if a.category == lvalue && b.category == lvalue && (a.bitField() != nil || b.bitField() != nil) && alike {
		op := valueOf(choose(cond, c.value(a).x, c.value(b).x, span))
		op.eitherBits = true
		return op
	}
	t := c.eitherType(a, b, span)
	switch t.Kind {
	case types.Void:
		return valueOf(choose(cond, a.x, b.x, span))
	case types.Class:
		return operand{t: t, build: func(dst ir.Expr) ir.Expr {
			return choose(cond, nothing(c.copyInit(dst, t, a), span), nothing(c.copyInit(dst, t, b), span), span)
		}}
	default:
		return valueOf(choose(cond, c.convert(a, t, ""), c.convert(b, t, ""), span))
	}
}

func (c *checker) eitherType(a, b operand, span source.Span) *types.Type {
	x, y := decayed(a.t), decayed(b.t)
	switch {
	case types.Same(x, y) && x.Kind == types.Class && !c.isWide(x):
		return a.t.Qualified(b.t.Quals)
	case types.Same(x, y):
		return x
	case isArithmetic(x) && isArithmetic(y):
		return commonType(promotedType(a), promotedType(b))
	case c.wideNumbers(x, y):
		return c.commonWide(x, y)
	case x.Kind == types.Class || y.Kind == types.Class:
		_, toSecond := c.match(a, y, userToo)
		if _, toFirst := c.match(b, x, userToo); toFirst && !toSecond {
			return x
		} else if toSecond && !toFirst {
			return y
		}
	default:
		if t := c.commonPointer(c.value(a), c.value(b)); t != nil {
			return t
		}
	}
	panic(c.errorf(span, "the two sides of this ?: have no type in common: %s and %s", a, b))
}

// asBaseLike is the part of an object that has the other's class, if that is one of its bases.
func (c *checker) asBaseLike(op, other operand) operand {
	if conv, related := c.matchObject(op.t, other.t); related && conv.rank != exact {
		part := objectAt(c.baseOf(op.x, c.classOf(other.t), op.span))
		part.category = op.category
		return part
	}
	return op
}
