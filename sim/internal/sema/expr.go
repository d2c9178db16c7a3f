package sema

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// expr checks an expression.
func (c *checker) expr(expr syntax.Expr) operand {
	if x, ok := expr.(*syntax.Literal); ok { // which costs no step, so that a table may fill a file
		return c.literal(x)
	}
	c.spend(1, expr.Where())
	switch x := expr.(type) {
	case *syntax.StringLiteral:
		return c.stringLiteral(x)
	case *syntax.NameExpr:
		if op, ok := c.functionName(x.Name); ok {
			return op
		}
		return c.named(c.resolve(x.Name, anything), x.Name)
	case *syntax.This:
		return c.this(x.Span)
	case *syntax.Paren:
		return c.expr(x.X).spanning(x.Span)
	case *syntax.Unary:
		if op, ok := c.memberAddress(x); ok {
			return op
		}
		return c.unary(x.Op, x.Postfix, c.expr(x.X), x.Span)
	case *syntax.Binary:
		return c.binaryExpr(x)
	case *syntax.Conditional:
		return c.conditional(x)
	case *syntax.Call:
		return c.callExpr(x)
	case *syntax.Index:
		return c.subscript(c.expr(x.X), c.expr(x.Index), x.Span)
	case *syntax.Member:
		return c.member(c.expr(x.X), x)
	case *syntax.Cast:
		return c.castExpr(x.Keyword, c.typeOf(x.Type), c.expr(x.X), x.Span)
	case *syntax.Construct:
		return c.constructExpr(x)
	case *syntax.Measure:
		return c.measure(x)
	case *syntax.PackSize:
		return c.packSize(x)
	case *syntax.Fold:
		return c.fold(x)
	case *syntax.List:
		return c.listExpr(x)
	case *syntax.New:
		return c.newExpr(x)
	case *syntax.Delete:
		return c.deleteExpr(x)
	case *syntax.BlockExpr:
		return c.blockExpr(x)
	case *syntax.OffsetOf:
		return c.offsetOf(x)
	case *syntax.Lambda:
		return c.lambda(x)
	case *syntax.Throw:
		return c.throw(x)
	case *syntax.Noexcept:
		return valueOf(truth(c.neverThrows(func() operand { return c.expr(x.X) }), x.Span))
	case *syntax.Trait:
		return valueOf(truth(c.trait(x), x.Span))
	case *syntax.TypeID:
		return c.typeID(x)
	case *syntax.VaArg:
		return c.vaArg(x)
	default:
		panic(c.errorf(expr.Where(), "'%s' cannot stand here", excerpt(expr.Where())))
	}
}

func (c *checker) this(span source.Span) operand {
	if c.body.this == nil {
		c.refuseUncapturedThis("this", span)
		panic(c.errorf(span, "'this' exists only inside a member function that is not static"))
	}
	return valueOf(c.body.this).spanning(span)
}

// exprs checks a list of expressions, and expands the packs in it.
func (c *checker) exprs(list []syntax.Expr) []operand {
	ops := make([]operand, 0, len(list))
	for _, x := range list {
		if expansion, ok := x.(*syntax.Expansion); ok {
			c.expand(x.Where(), func() { ops = append(ops, c.expr(expansion.X.(syntax.Expr))) })
		} else {
			ops = append(ops, c.expr(x))
		}
	}
	return ops
}

// unevaluatedExpr checks an expression that is wanted only for its type.
func (c *checker) unevaluatedExpr(x syntax.Expr) (op operand) {
	c.rehearse(func() { op = c.typed(c.expr(x)) })
	return op
}

// rehearse checks code that will not be evaluated, and forgets its temporaries.
func (c *checker) rehearse(check func()) {
	c.spend(2, c.blame)
	defer c.enter(c.scope)()
	c.unevaluated = true
	c.full(func() ir.Expr { check(); return nil })
}

// named is the operand for what a name was found to be.
func (c *checker) named(e entity, name *syntax.Name) operand {
	span := name.Span
	switch e := e.(type) {
	case *variable:
		return c.use(e, span)
	case constant:
		if known, ok := e.x.(*ir.Const); ok {
			return valueOf(constantAt(known, span))
		}
		return valueOf(e.x).spanning(span)
	case unionMember:
		return c.selectField(c.use(e.union, span), e.field, span)
	case *field:
		object := c.implicitObject(e.owner, name)
		if object == nil {
			c.refuseUncapturedThis(e.name, span)
			panic(c.errorf(span, "'%s' is a member of %s, so it needs an object", e.name, e.owner.t).
				help("write object.%s, or pointer->%s", e.name, e.name))
		}
		return c.selectField(*object, e, span)
	case *overloads:
		set := &callee{ident: name.Ident, functions: e.list, explicit: c.templateArgs(name.Args)}
		if owner := e.list[0].owner; owner != nil {
			set.object = c.implicitObject(owner, name)
		}
		return operand{callee: set, span: span}
	case *types.Type:
		panic(c.errorf(span, "'%s' is a type, but a value is needed here", excerpt(span)))
	default:
		panic(c.errorf(span, "'%s' is not a value", excerpt(span)))
	}
}

// implicitObject is *this, if it has the members of owner.
func (c *checker) implicitObject(owner *class, name *syntax.Name) *operand {
	this := c.body.this
	if this == nil || !c.classOf(this.Type().Elem).derivesFrom(owner) {
		if !c.unevaluated {
			return nil
		}
		this = integer(types.PointerTo(owner.t), 0, name.Span) // as in sizeof(Point::x)
	} else if !c.lazy { // in a template, C++ would not look in all the bases
		c.refuseAmbiguity(c.classOf(this.Type().Elem), name)
	}
	object := objectAt(deref(this, name.Span))
	object.exact = name.Qualified()
	return &object
}

func (c *checker) listExpr(x *syntax.List) operand {
	l := &list{items: make([]item, 0, len(x.Items))}
	for _, entry := range x.Items {
		d, ok := entry.(*syntax.Designated)
		if !ok {
			for _, op := range c.exprs([]syntax.Expr{entry}) {
				l.items = append(l.items, item{operand: op})
			}
			continue
		}
		if d.Nested && !c.inC(d.Span) {
			panic(c.errorf(d.Span, "C++ allows only one designator before '='").help("nest the braces instead: .a = {.b = 1}"))
		}
		designated := item{operand: c.expr(d.Value), field: d.Field, nested: d.Nested}
		if d.Index != nil {
			designated.index = c.integerConstant(d.Index, "the index of an element")
		}
		l.items = append(l.items, designated)
	}
	return operand{list: l, span: x.Span}
}

func (c *checker) measure(x *syntax.Measure) operand {
	var op operand
	if inner, ok := x.X.(syntax.Expr); ok {
		op = c.unevaluatedExpr(inner)
	} else {
		op.t = withoutReference(c.typeOf(x.X.(syntax.Type)))
	}
	if op.bitField() != nil {
		panic(c.errorf(x.Span, "a bit field has no size in bytes"))
	}
	if !op.is(types.Void) && (!x.Align || !isUnsized(op.t)) {
		c.requireComplete(op.t, x.Span)
	}
	if op.is(types.Bool) && op.x != nil && op.category == prvalue && c.inC(x.Span) { // a comparison is an int there
		op.t = intType
	}
	if !x.Align {
		return valueOf(sizeOf(op.t, x.Span))
	}
	align := op.t.Align()
	switch place := op.x.(type) { // a variable may ask for more than its type does
	case *ir.LocalRef:
		align = max(align, place.Local.Align)
	case *ir.GlobalRef:
		align = max(align, place.Global.Align)
	}
	return valueOf(integer(sizeType, align, x.Span))
}

// condition converts an operand to bool, as an if does.
func (c *checker) condition(op operand) ir.Expr {
	if op = c.typed(op); c.isWide(op.t) {
		return c.convertWide(op, boolType).x
	} else if op.is(types.Class) {
		if via := c.userConversion(op, boolType, explicitToo); via != nil {
			op = c.convertBy(via, op, boolType)
		}
	}
	if op = c.value(op); !op.t.IsScalar() || op.is(types.Enumeration) && op.t.Enum.Scoped {
		panic(c.errorf(op.span, "%s cannot be used as true or false", op))
	}
	return cast(op.x, boolType)
}

// index converts an operand to a promoted integer.
func (c *checker) index(op operand, what string) ir.Expr {
	op = c.builtinOperand(op)
	if kind, ok := c.wideKind(op.t); ok && kind != wide.LongDouble {
		return c.convertWide(op, longType).x
	}
	if !isIntegral(op.t) {
		m := c.errorf(op.span, "%s must be an integer, not %s", what, op)
		if op.t.IsFloat() {
			m.help("use int variables, or convert it: (int)(%s)", excerpt(op.span))
		}
		panic(m)
	}
	return c.promote(op)
}

// promote reads a number in the type that arithmetic on it uses.
func (c *checker) promote(op operand) ir.Expr { return cast(c.value(op).x, promotedType(op)) }

func promotedType(op operand) *types.Type {
	f := op.bitField()
	switch {
	case f == nil || f.Bits > 32:
		return promoted(op.t)
	case f.Bits < 32 || op.t.Rep().Signed():
		return intType
	default:
		return uintType
	}
}

func argumentLabel(i int, of string) string { return fmt.Sprintf("argument %d of %s", i+1, of) }

func withoutParentheses(x syntax.Expr) syntax.Expr {
	if paren, ok := x.(*syntax.Paren); ok {
		return withoutParentheses(paren.X)
	}
	return x
}

func isName(x syntax.Expr) bool {
	_, ok := withoutParentheses(x).(*syntax.NameExpr)
	return ok
}
