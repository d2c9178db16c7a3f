package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// In these functions, what names the thing that receives the value, for a message. It may be empty.

// convert gives an operand's value as the scalar type to.
func (c *checker) convert(op operand, to *types.Type, what string) ir.Expr {
	if _, ok := c.match(op, to, userToo); !ok {
		panic(c.mismatch(op, to, what))
	}
	c.doubtConverted(op, to)
	switch {
	case op.list != nil && len(op.list.items) == 0:
		return integer(to.Plain(), 0, op.span)
	case op.list != nil:
		return c.convert(op.list.items[0].operand, to, what)
	case op.callee != nil && to.Kind == types.MemberPointer:
		op = c.methodPointer(c.functionOfType(op.callee, to.Elem), op.span)
	case op.callee != nil && to.Kind == types.Pointer && to.Elem.Kind == types.Function:
		op = c.functionOperand(c.functionOfType(op.callee, to.Elem), op.span)
	case c.isWide(op.t):
		return c.convertWide(op, to).x
	case op.is(types.Class):
		op = c.convertBy(c.userConversion(op, to, userToo), op, to)
	}
	if op = c.value(op); op.is(types.MemberPointer) && to.Kind == types.MemberPointer {
		return c.convertMemberPointer(op, to)
	}
	if op.is(types.Pointer) && to.Kind == types.Pointer {
		moved, _ := c.toRelative(op.x, to)
		return moved
	}
	return cast(op.x, to)
}

// convertBy calls a converting constructor or a conversion function.
func (c *checker) convertBy(via *candidate, op operand, to *types.Type) operand {
	if via.ident != syntax.Constructor {
		if op = c.call(via.function, &op, nil, inOrder, op.span); c.isWide(op.t) && isArithmetic(to) {
			return c.convertWide(op, to)
		}
		return op
	}
	return operand{t: withoutReference(to).Plain(), span: op.span, build: func(dst ir.Expr) ir.Expr {
		return c.runConstructor(dst, via.function, []operand{op}, inOrder, op.span)
	}}
}

// bind gives the pointer that a reference of type to holds. keep finds a place for a prvalue.
func (c *checker) bind(op operand, to *types.Type, what string, keep func(operand) ir.Expr) ir.Expr {
	if to.Elem.Kind == types.Function {
		return c.convert(op, stored(to), what)
	}
	return cast(addressOf(c.boundObject(op, to, what, keep)), stored(to))
}

// boundObject is the place that a reference to an object refers to.
func (c *checker) boundObject(op operand, to *types.Type, what string, keep func(operand) ir.Expr) ir.Expr {
	conv, ok := c.match(op, to, userToo)
	if !ok {
		panic(c.mismatch(op, to, what))
	}
	target := to.Elem
	_, related := c.matchObject(op.t, target)
	switch {
	case related && op.bitField() != nil && to.Kind == types.Reference && target.Quals != types.Const:
		panic(c.errorf(op.span, "a reference cannot refer to the bit field %s", op))
	case related && op.bitField() == nil:
	case op.list != nil:
		op = c.construct(target, &initializer{args: []operand{op}, span: op.span})
	case conv.via != nil:
		wanted := target
		if to.Kind == types.Reference && target.Quals != types.Const {
			wanted = to
		}
		return c.boundObject(c.convertBy(c.userConversion(op, wanted, userToo), op, wanted), to, what, keep)
	case c.isWide(target):
		op = c.convertWide(op, target)
	default:
		op = valueOf(c.convert(op, target, what))
	}
	place := op.x
	if op.category == prvalue {
		place = keep(op)
	}
	if cl := c.classOf(target); cl != nil {
		place = c.baseOf(place, cl, op.span)
	}
	return place
}
