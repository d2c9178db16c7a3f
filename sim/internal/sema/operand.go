package sema

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/internal/dialect"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

type category uint8

const (
	prvalue category = iota
	lvalue
	xvalue
)

// operand is a checked expression, before its context has converted it.
type operand struct {
	// t is never a reference. It is nil for a set of functions and for a braced list.
	t        *types.Type
	category category
	span     source.Span
	// x is the place of an lvalue or xvalue, the value of a scalar or void
	// prvalue, and the address of a function.
	x ir.Expr
	// short, if set, is a cheaper way to x's value and effects than through its place.
	short ir.Expr
	// build makes a prvalue of class or array type at a place, which is pure.
	build func(dst ir.Expr) ir.Expr

	callee *callee
	list   *list

	// declared is the type of the variable or field that the operand names.
	declared *types.Type
	// variable is the one that the operand names, or is reached through.
	variable *variable
	// text marks a string literal.
	text bool
	// null marks a literal zero.
	null bool
	// eitherBits marks a ?: between bit fields, which C++ lets a program assign to.
	eitherBits bool
	// throws marks a throw, which may be one side of a ?:.
	throws bool
	// exact marks the object of a call such as Base::f(), which is not virtual.
	exact bool
	// cleanup destroys the temporary that the operand is a member of, or a cast of.
	cleanup ir.Expr
	// this is the object that ".*" has joined to a member function.
	this ir.Expr
}

// callee is a set of overloads, with what was written around their name.
type callee struct {
	ident     string
	functions []*function
	// explicit are template arguments; they are not nil after <>.
	explicit []entity
	object   *operand
	// addressed marks &Class::name.
	addressed bool
}

type list struct{ items []item }

// item is one entry of a braced list, perhaps after ".field =" or "[index] =".
type item struct {
	operand
	field string
	index *ir.Const
	// nested marks ".a.b = 1", which is a list that may be joined to others for a.
	nested bool
}

func valueOf(x ir.Expr) operand { return operand{t: x.Type(), x: x, span: x.Where()} }

func objectAt(place ir.Expr) operand {
	return operand{t: place.Type(), category: lvalue, x: place, span: place.Where()}
}

// referent is what a reference of type t that holds ptr refers to.
func referent(ptr ir.Expr, t *types.Type, span source.Span) operand {
	if t.Elem.Kind == types.Function {
		return operand{t: t.Elem, category: lvalue, x: ptr, span: span}
	}
	op := objectAt(deref(ptr, span)).spanning(span)
	if t.Kind == types.RvalueReference {
		op.category = xvalue
	}
	return op
}

func (op operand) spanning(span source.Span) operand {
	op.span = span
	return op
}

func (op operand) moved() operand {
	op.category = xvalue
	return op
}

func (op operand) is(kind types.Kind) bool { return op.t != nil && op.t.Kind == kind }

// isRegister reports whether the operand is threadIdx or its kin, or a part of one.
func (op operand) isRegister() bool { return op.variable != nil && op.variable.register != nil }

func (op operand) isZero() bool {
	known, ok := op.x.(*ir.Const)
	return ok && known.T.IsInteger() && known.Bits == 0
}

// isNull reports whether an operand converts to any pointer. Only in C does every constant zero.
func (c *checker) isNull(op operand) bool {
	return op.null || op.is(types.Nullptr) || op.isZero() && c.inC(op.span)
}

// nullIsLoose reports whether '\0' and (int)0 are null pointers too, as they are to nvcc and not to g++.
func (c *checker) nullIsLoose() bool { return c.units[c.unit].Dialect == dialect.CUDA }

func (op operand) bitField() *types.Field {
	if member, ok := op.x.(*ir.Member); ok && member.Field.Bits > 0 {
		return member.Field
	}
	return nil
}

// String describes the operand for a message, as "'out' (double *)".
func (op operand) String() string {
	switch {
	case op.list != nil:
		return "a list in braces"
	case op.callee != nil:
		return fmt.Sprintf("the function '%s'", op.callee.ident)
	case op.span.Visible():
		return fmt.Sprintf("'%s' (%s)", excerpt(op.span), op.t)
	default:
		return "a value of type " + op.t.String()
	}
}

// typed gives the operand a type, where no context helps to choose one.
func (c *checker) typed(op operand) operand {
	switch {
	case op.list != nil:
		panic(c.errorf(op.span, "a list in braces cannot stand here").
			help("braces give a variable its first value, as in int a[3] = {1, 2, 3};"))
	case op.callee != nil:
		f := c.onlyFunction(op.callee)
		if f == nil {
			panic(c.errorf(op.span, "'%s' names several functions, and nothing here says which is meant", op.callee.ident).
				help("to call it, add parentheses and its arguments"))
		}
		if op.callee.addressed && f.hasThis() {
			return c.methodPointer(f, op.span)
		}
		return c.functionOperand(f, op.span)
	}
	return op
}

// value reads an operand. Arrays and functions become pointers; a class stays as it is.
func (c *checker) value(op operand) operand {
	op = c.typed(op)
	var x ir.Expr
	switch {
	case op.is(types.Array):
		x = firstElement(c.place(op))
	case op.is(types.Function):
		x = op.x
	case op.category == prvalue || op.is(types.Class):
		return op
	case op.short != nil:
		x = op.short
	default:
		c.requireComplete(op.t, op.span)
		x = load(op.x)
	}
	return operand{t: x.Type(), x: x, span: op.span, variable: op.variable}
}

// place is where an operand is. A prvalue is first put in a temporary.
func (c *checker) place(op operand) ir.Expr {
	if op.category != prvalue {
		return op.x
	}
	c.requireComplete(op.t, op.span)
	held := temporary(op.t, op.span)
	return placeAfter(effects(op.span, put(held, op), c.destroyLater(held)), held)
}

// put stores a prvalue at a place of its own type.
func put(dst ir.Expr, op operand) ir.Expr {
	if op.build != nil {
		return op.build(dst)
	}
	return assign(dst, op.x)
}

// discard evaluates an operand only for its effects.
func (c *checker) discard(op operand) ir.Expr {
	switch op = c.typed(op); {
	case op.short != nil:
		return op.short
	case op.build == nil && op.category == prvalue, op.is(types.Function):
		return op.x
	case op.t.IsScalar() && op.t.Quals&types.Volatile != 0:
		return load(op.x)
	}
	first, place := hoist(c.place(op))
	if pure(place) {
		return first
	}
	pinning, _ := pin(place)
	return effects(op.span, first, pinning)
}

// then is op, evaluated after first.
func then(first ir.Expr, op operand) operand {
	if first == nil {
		return op
	}
	switch build := op.build; {
	case build != nil:
		op.build = func(dst ir.Expr) ir.Expr { return effects(op.span, first, build(dst)) }
	case op.category == prvalue || op.is(types.Function):
		op.x = after(first, op.x)
	default:
		op.x = placeAfter(first, op.x)
	}
	if op.short != nil {
		op.short = after(first, op.short)
	}
	op.variable = nil
	return op
}
