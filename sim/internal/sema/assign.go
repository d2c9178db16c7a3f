package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (c *checker) requireWritable(x operand) {
	switch x = c.typed(x); {
	case x.isRegister():
		panic(c.errorf(x.span, "%s is set by the launch, and cannot be changed", x.variable.name).help("copy it to a variable, and change that"))
	case x.eitherBits:
		panic(c.unsupported(x.span, "assigning to a ?: between bit fields").help("use if and else"))
	case isConstantVariable(x.x) && c.body.function != nil && !c.body.function.onHost():
		panic(c.errorf(x.span, "'%s' is in __constant__ memory, which a kernel can only read", excerpt(x.span)).
			help("set it from the host with cudaMemcpyToSymbol, or declare it __device__"))
	case x.is(types.Array) && x.t.Elem.Kind == types.Char:
		panic(c.errorf(x.span, "%s is an array, which cannot be changed as a whole", x).help("copy text into it with strcpy(%s, ...)", excerpt(x.span)))
	case x.is(types.Array):
		panic(c.errorf(x.span, "%s is an array, which cannot be changed as a whole", x).help("set its elements in a loop, or use memcpy"))
	case x.category != lvalue || x.is(types.Function):
		panic(c.errorf(x.span, "%s is not a variable, so it cannot be changed", x).help("to compare two values, write =="))
	case x.t.Quals&types.Const != 0 && x.variable != nil && x.variable.copied && x.variable.t.Elem.Kind != types.Pointer:
		panic(c.errorf(x.span, "the lambda has only a copy of '%s', which it cannot change", x.variable.name).
			help("capture it by reference, as in [&]; or write mutable after the parameters to change the copy"))
	case x.t.Quals&types.Const != 0 && c.isOwnMember(x) && c.body.function.ident == syntax.Constructor:
		panic(c.errorf(x.span, "'%s' is const, so even a constructor cannot assign to it", excerpt(x.span)).
			help("give it its value after a colon, before the constructor's braces: : %s(...)", x.x.(*ir.Member).Field.Name))
	case x.t.Quals&types.Const != 0 && c.isOwnMember(x) && x.declared != nil && x.declared.Qualifiers()&types.Const == 0:
		f := c.body.function
		panic(c.errorf(x.span, "%s is a const member function, so it cannot change '%s'", f.name(), excerpt(x.span)).
			because(f.span, "declared const here").help("remove the const after its parameters, or declare the member mutable"))
	case x.t.Quals&types.Const != 0:
		m := c.errorf(x.span, "'%s' is const, so it cannot be changed", excerpt(x.span))
		if v := x.variable; v != nil {
			m.because(v.span, "'%s' is declared as %s", v.name, v.t)
		}
		panic(m.help("check which side should be written to; if it is this one, remove the const"))
	}
}

// isOwnMember reports whether x is a member of *this .
func (c *checker) isOwnMember(x operand) bool {
	member, ok := x.x.(*ir.Member)
	if !ok || c.body.function == nil || c.body.function.closure() != nil {
		return false
	}
	object, ok := member.Base.(*ir.Deref)
	return ok && object.Ptr == c.body.this
}

// isConstantVariable leaves out elements and members: nvcc compiles a store to those, which then faults.
func isConstantVariable(place ir.Expr) bool {
	ref, ok := place.(*ir.GlobalRef)
	return ok && ref.Global.Space == ir.Constant
}

// modified is the lvalue that an assignment gives. change makes the assignment for a place.
func modified(target ir.Expr, span source.Span, change func(place ir.Expr) ir.Expr) operand {
	first, pinned := pin(target)
	op := objectAt(placeAfter(effects(span, first, change(pinned)), pinned))
	op.short, op.span = change(target), span
	return op
}

func (c *checker) assign(x, y operand, span source.Span) operand {
	if cl := c.classOf(x.t); cl != nil {
		c.requireComplete(cl.t, x.span)
		functions := c.specialMembers(cl, assignment)
		if x.t.Quals == types.Const && !slices.ContainsFunc(functions, func(f *function) bool { return f.quals&types.Const != 0 }) {
			c.requireWritable(x)
		}
		// nvcc, unlike g++, lets a plain struct be copied to and from volatile memory.
		if y.t != nil && y.t.Record == cl.t.Record && (x.t.Quals|y.t.Quals)&types.Volatile != 0 && cl.plainData {
			return c.copyAssign(c.place(x), c.place(y), span)
		}
		return c.callOverloads(&callee{ident: assignment, functions: functions, object: &x}, []operand{y}, span)
	}
	c.requireWritable(x)
	value := c.convert(y, x.t, "'"+excerpt(x.span)+"'")
	return modified(x.x, span, func(place ir.Expr) ir.Expr {
		return &ir.Assign{Node: at(x.t.Plain(), span), Place: place, Value: value}
	})
}

// copyAssign assigns an object by its bytes.
func (c *checker) copyAssign(to, from ir.Expr, span source.Span) operand {
	if c.classOf(to.Type()).dataSize == 0 { // it may share its address with something else
		return then(c.discard(objectAt(from)), objectAt(to))
	}
	return modified(to, span, func(place ir.Expr) ir.Expr { return copyBytes(place, from) })
}

func (c *checker) compoundAssign(symbol string, x, y operand, span source.Span) operand {
	if x.is(types.Class) {
		panic(c.errorf(span, "'%s=' does not apply to %s and %s", symbol, x, y).
			help("work on the members one by one, or define operator%s= for the type", symbol))
	}
	c.requireWritable(x)
	// The right side is evaluated first, and an Update's value may have no effects.
	var first ir.Expr
	if y.t.IsScalar() {
		if value := c.value(y).x; !pure(value) || !pure(x.x) {
			if y.bitField() != nil {
				value = c.promote(y)
			}
			first, value = spillKeepingProduct(value)
			y = valueOf(value).spanning(y.span)
		}
	}
	return then(first, c.update(symbol, x, y, false, span))
}

// spillKeepingProduct is spill, but leaves a product where device code can fuse it with the addition.
func spillKeepingProduct(x ir.Expr) (first, value ir.Expr) {
	product, ok := x.(*ir.Binary)
	if !ok || product.Op != ir.Mul || !product.T.IsFloat() {
		return spill(x)
	}
	left, a := spill(product.X)
	right, b := spill(product.Y)
	return effects(product.Span, left, right), binary(ir.Mul, a, b, product.Span)
}

func (c *checker) increment(symbol string, postfix bool, x operand, span source.Span) operand {
	if x = c.typed(x); !x.is(types.Array) && (!x.t.IsScalar() || (x.is(types.Bool) || x.is(types.Enumeration)) && !c.inC(span)) {
		panic(c.errorf(span, "'%s' does not apply to %s", symbol, x))
	}
	c.requireWritable(x)
	return c.update(symbol[:1], x, valueOf(integer(intType, 1, span)), postfix, span)
}

func (c *checker) update(symbol string, x, y operand, postfix bool, span source.Span) operand {
	t := x.t.Plain()
	var old ir.Expr = &ir.Old{Node: at(t, x.span)}
	if x.bitField() != nil {
		old = cast(old, promotedType(x))
	}
	result := valueOf(c.arithmetic(symbol, valueOf(old), y, span))
	value := c.convert(result, t, "'"+excerpt(x.span)+"'")
	change := func(place ir.Expr) ir.Expr {
		return &ir.Update{Node: at(t, span), Place: place, Value: value, Post: postfix}
	}
	if postfix {
		return valueOf(change(x.x))
	}
	return modified(x.x, span, change)
}
