package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var binaryOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "%": ir.Rem, "&": ir.And, "|": ir.Or, "^": ir.Xor,
	"<<": ir.Shl, ">>": ir.Shr, "==": ir.Eq, "!=": ir.Ne, "<": ir.Lt, "<=": ir.Le, ">": ir.Gt, ">=": ir.Ge,
}

// builtinOperand turns an object that converts to one scalar type into that scalar.
func (c *checker) builtinOperand(op operand) operand {
	op = c.typed(op)
	var only *types.Type
	var several, foundExact bool
	for _, f := range c.conversionFunctions(c.classOf(op.t), userToo) {
		if f.t == nil {
			continue
		}
		t := withoutReference(c.resultOf(f, op.span)).Plain()
		if !t.IsScalar() && !c.isWide(t) {
			continue
		}
		if f.quals&op.t.Qualifiers() != op.t.Qualifiers() {
			continue
		}
		// A function whose qualifiers are the object's own is a better match than any other.
		exact := f.quals == op.t.Qualifiers()
		if exact && !foundExact {
			only, several, foundExact = nil, false, true
		}
		if exact == foundExact {
			only, several = t, several || only != nil && !types.Same(only, t)
		}
	}
	if only == nil || several {
		return op
	}
	if !c.isWide(only) {
		return valueOf(c.convert(op, only, "")).spanning(op.span)
	}
	if via := c.userConversion(op, only, userToo); via != nil {
		return c.convertBy(via, op, only)
	}
	return op
}

// builtinTarget turns an object that converts to a reference into the variable that += or ++ can change.
func (c *checker) builtinTarget(op operand) operand {
	var found []*types.Type
	for _, f := range c.conversionFunctions(c.classOf(op.t), userToo) {
		if f.t == nil {
			continue
		}
		t := c.resultOf(f, op.span)
		if t.Kind == types.Reference && t.Elem.IsScalar() && t.Elem.Quals&types.Const == 0 &&
			!slices.ContainsFunc(found, func(other *types.Type) bool { return types.Same(t, other) }) {
			found = append(found, t)
		}
	}
	if len(found) == 1 {
		if via := c.userConversion(op, found[0], userToo); via != nil {
			return c.convertBy(via, op, found[0])
		}
	}
	return op
}

func (c *checker) unary(symbol string, postfix bool, x operand, span source.Span) operand {
	args := []operand{x}
	if postfix {
		args = append(args, valueOf(integer(intType, 0, span)))
	}
	if op, ok := c.overloaded(symbol, args, span); ok {
		return op
	}
	switch symbol {
	case "&":
		return c.addressOfOperand(x, span)
	case "*":
		return c.dereference(x, span)
	case "!":
		return valueOf(unary(ir.Not, c.condition(x), span))
	}
	if symbol == "++" || symbol == "--" {
		if c.isWide(x.t) {
			return c.wideUnary(symbol, postfix, x, span)
		}
		return c.increment(symbol, postfix, c.builtinTarget(x), span)
	}
	switch x = c.builtinOperand(x); {
	case c.isWide(x.t):
		return c.wideUnary(symbol, false, x, span)
	case symbol == "+" && decayed(x.t).Kind == types.Pointer:
		return c.value(x)
	case symbol == "+" && isArithmetic(x.t):
		return valueOf(c.promote(x)).spanning(span)
	case symbol == "-" && isArithmetic(x.t):
		return valueOf(unary(ir.Neg, c.promote(x), span))
	case symbol == "~" && isIntegral(x.t):
		return valueOf(unary(ir.Complement, c.promote(x), span))
	}
	panic(c.errorf(span, "'%s' does not apply to %s", symbol, x))
}

func (c *checker) addressOfOperand(x operand, span source.Span) operand {
	switch {
	case x.callee != nil && c.onlyFunction(x.callee) == nil: // what it converts to will choose
		return x
	case x.callee != nil, x.is(types.Function):
		return c.value(x).spanning(span)
	case x.isRegister():
		panic(c.errorf(span, "%s is in no memory, so it has no address", x.variable.name).help("copy it to a variable first"))
	case c.typed(x).category != lvalue:
		panic(c.errorf(span, "%s is a passing value, not a variable, so it has no address", x).help("store it in a variable first"))
	case x.bitField() != nil:
		panic(c.errorf(span, "%s is a bit field, so it has no address", x))
	}
	return valueOf(respan(addressOf(x.x), span)).spanning(span)
}

// respan makes an address point at the whole of "&x", which messages about a call quote.
func respan(address ir.Expr, span source.Span) ir.Expr {
	switch a := address.(type) {
	case *ir.Addr:
		return &ir.Addr{Node: at(a.T, span), Place: a.Place}
	case *ir.Offset:
		return &ir.Offset{Node: at(a.T, span), Ptr: a.Ptr, Index: a.Index, Scale: a.Scale}
	default:
		return address
	}
}

func (c *checker) binary(symbol string, x, y operand, span source.Span) operand {
	if symbol == "=" {
		return c.assign(x, y, span)
	}
	if op, ok := c.overloaded(symbol, []operand{x, y}, span); ok {
		return op
	}
	switch symbol {
	case ".*":
		return c.selectThrough(c.typed(x), y, span)
	case "->*":
		return c.selectThrough(c.dereference(x, span), y, span)
	case ",":
		return then(c.discard(x), c.typed(y)).spanning(span)
	case "&&", "||":
		return valueOf(logical(symbol == "||", c.condition(x), c.condition(y), span)).spanning(span)
	}
	op, plain := binaryOps[symbol]
	if !plain {
		if x, y = c.builtinTarget(x), c.builtinOperand(y); c.wideNumbers(x.t, y.t) {
			return c.wideUpdate(symbol[:len(symbol)-1], x, y, span)
		}
		return c.compoundAssign(symbol[:len(symbol)-1], x, y, span)
	}
	if x, y = c.builtinOperand(x), c.builtinOperand(y); c.wideNumbers(x.t, y.t) {
		return c.wideBinary(op, x, y, span)
	}
	return valueOf(c.arithmetic(symbol, x, y, span)).spanning(span)
}

// arithmetic is a built-in operator that reads both operands.
func (c *checker) arithmetic(symbol string, x, y operand, span source.Span) ir.Expr {
	op := binaryOps[symbol]
	integral := isIntegral(x.t) && isIntegral(y.t)
	switch {
	case op == ir.Shl || op == ir.Shr:
		if integral {
			return binary(op, c.promote(x), c.promote(y), span)
		}
	case integral, isArithmetic(x.t) && isArithmetic(y.t) && (op <= ir.Div || op >= ir.Eq),
		op >= ir.Eq && x.is(types.Enumeration) && x.t.Enum == y.t.Enum:
		t := commonType(promotedType(x), promotedType(y))
		return binary(op, cast(c.value(x).x, t), cast(c.value(y).x, t), span)
	default:
		if result := c.pointerArithmetic(op, c.value(x), c.value(y), span); result != nil {
			return result
		}
	}
	panic(c.notApplicable(symbol, x, y, span))
}

// pointerArithmetic is nil if the operands do not suit the operator.
func (c *checker) pointerArithmetic(op ir.Op, x, y operand, span source.Span) ir.Expr {
	switch {
	case op == ir.Add && x.is(types.Pointer) && isIntegral(y.t):
		return c.advance(x, c.promote(y), 1, span).x
	case op == ir.Add && y.is(types.Pointer) && isIntegral(x.t):
		return c.advance(y, c.promote(x), 1, span).x
	case op == ir.Sub && x.is(types.Pointer) && isIntegral(y.t):
		return c.advance(x, c.promote(y), -1, span).x
	case op == ir.Sub && x.is(types.Pointer) && y.is(types.Pointer) && types.Same(x.t.Elem.Plain(), y.t.Elem.Plain()):
		if x.t.Elem.Kind != types.Void {
			c.requireComplete(x.t.Elem, span)
		}
		bytes := binary(ir.Sub, cast(x.x, longType), cast(y.x, longType), span)
		return binary(ir.Div, bytes, cast(sizeOf(x.t.Elem, span), longType), span)
	case op >= ir.Eq:
		x.null, y.null = x.isZero(), y.isZero() // nvcc lets p == false pass
		if t := c.commonPointer(x, y); t != nil {
			return binary(op, c.convert(x, t, ""), c.convert(y, t, ""), span)
		}
	}
	return nil
}

// commonPointer is a pointer type that two values both convert to, or nil.
func (c *checker) commonPointer(x, y operand) *types.Type {
	switch {
	case isPointerLike(x.t) && c.isNull(y):
		return x.t
	case isPointerLike(y.t) && c.isNull(x):
		return y.t
	case x.is(types.MemberPointer) && types.Same(x.t, y.t):
		return x.t
	case !x.is(types.Pointer) || !y.is(types.Pointer):
		return nil
	}
	quals := x.t.Elem.Qualifiers() | y.t.Elem.Qualifiers()
	for _, elem := range []*types.Type{x.t.Elem, y.t.Elem} {
		t := types.PointerTo(elem.Qualified(quals))
		_, first := c.standardConversion(x, t)
		if _, second := c.standardConversion(y, t); first && second {
			return t
		}
	}
	return nil
}
