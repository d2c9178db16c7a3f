package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// These functions give the object of type t at dst its first value. dst must be
// pure, and t may be a reference. The result is nil if there is nothing to do.

// initializer is a syntax.Initializer whose expressions are checked.
type initializer struct {
	form syntax.Form
	args []operand
	span source.Span
}

func (c *checker) initializer(n *syntax.Initializer) *initializer {
	if n == nil {
		return nil
	}
	return &initializer{n.Form, c.exprs(n.Args), n.Span}
}

func (c *checker) initialise(dst ir.Expr, t *types.Type, init *initializer) ir.Expr {
	switch {
	case init == nil:
		return c.defaultInit(dst, t, dst.Where())
	case t.IsScalar():
		return assign(dst, c.scalarInit(t, init))
	case t.IsReference():
		return c.copyInit(dst, t, c.soleValue(t, init))
	case init.form == syntax.ParenForm:
		return c.directInit(dst, t, init.args, init.span)
	case init.form == syntax.BraceForm:
		return c.listInit(dst, t, init.args[0], explicitToo)
	default:
		return c.copyInit(dst, t, init.args[0])
	}
}

// soleValue is the one operand that a scalar or a reference takes.
func (c *checker) soleValue(t *types.Type, init *initializer) operand {
	if len(init.args) != 1 {
		panic(c.errorf(init.span, "%s takes one value, not %d", t, len(init.args)))
	}
	op := init.args[0]
	if op.list == nil || len(op.list.items) == 0 {
		return op
	}
	first := op.list.items[0]
	if _, related := c.matchObject(first.t, withoutReference(t)); len(op.list.items) == 1 && (related || t.IsScalar()) {
		return first.operand
	}
	if t.IsScalar() {
		panic(c.errorf(init.span, "%s holds one value, not %d", t, len(op.list.items)).help("for an array, write [] after the name"))
	}
	return op
}

func (c *checker) scalarInit(t *types.Type, init *initializer) ir.Expr {
	if len(init.args) == 0 {
		return integer(t.Plain(), 0, init.span)
	}
	op := c.soleValue(t, init)
	if init.args[0].list != nil {
		c.checkNarrowing(op, t)
	}
	fromInteger := init.form == syntax.BraceForm && t.Kind == types.Enumeration && op.t != nil && op.t.IsInteger()
	if fromInteger || init.form != syntax.CopyForm && op.is(types.Class) {
		return c.castExpr("static_cast", t, op, op.span).x
	}
	c.doubtStored(op, t)
	return c.convert(op, t, "")
}

// copyInit is "T x = op".
func (c *checker) copyInit(dst ir.Expr, t *types.Type, op operand) ir.Expr {
	switch {
	case t.IsReference():
		return assign(dst, c.bind(op, t, "", c.place))
	case t.IsScalar():
		return assign(dst, c.convert(op, t, ""))
	case op.list != nil:
		return c.listInit(dst, t, op, userToo)
	case t.Kind == types.Array && spells(op, t):
		return c.textInit(dst, t, op)
	case op.build != nil && types.Same(op.t.Plain(), t.Plain()):
		return op.build(dst)
	case c.wideNumbers(op.t, t):
		return c.convertWide(op, t).build(dst)
	case t.Kind != types.Class:
		panic(c.errorf(op.span, "an array takes its first values from a list in braces, not from %s", op).
			help("write = {1, 2, 3}, or = {} for zeros; to copy an array, use a loop or memcpy"))
	}
	if _, related := c.matchObject(op.t, t); related {
		return c.constructorInit(dst, t, []operand{op}, userToo, asCompiler, op.span)
	}
	via := c.userConversion(op, t, userToo)
	if via == nil {
		panic(c.mismatch(op, t, ""))
	}
	return c.copyInit(dst, t, c.convertBy(via, op, t))
}

// directInit is "T x(args)".
func (c *checker) directInit(dst ir.Expr, t *types.Type, args []operand, span source.Span) ir.Expr {
	switch {
	case len(args) == 0:
		return c.valueInit(dst, t, span)
	case len(args) == 1 && (t.Kind != types.Class || args[0].build != nil && args[0].t.Record == t.Record):
		return c.copyInit(dst, t, args[0])
	case t.Kind != types.Class:
		panic(c.errorf(span, "%s takes its first values in braces, not parentheses", t))
	default:
		return c.constructorInit(dst, t, args, explicitToo, asCompiler, span)
	}
}

// defaultInit is "T x;", which leaves numbers without a value.
func (c *checker) defaultInit(dst ir.Expr, t *types.Type, span source.Span) ir.Expr {
	switch cl := c.classOf(t.Innermost()); {
	case t.IsReference():
		panic(c.errorf(span, "a member of type %s must be given something to refer to", t))
	case cl == nil || !cl.busy[defaultConstructor] || isUnsized(t):
		return nil
	case t.Kind == types.Array:
		start := firstElement(dst)
		return eachIndex(lengthOf(t, span), false, func(i ir.Expr) ir.Expr {
			return onThrow(c.defaultInit(elementAt(start, i), t.Elem, span), eachElement(start, i, true, c.destroy))
		})
	default:
		return c.constructorInit(dst, t, nil, explicitToo, inOrder, span)
	}
}

// valueInit is "T()", which clears what no constructor of the program's sets.
func (c *checker) valueInit(dst ir.Expr, t *types.Type, span source.Span) ir.Expr {
	construct := c.defaultInit(dst, t, span)
	if cl := c.classOf(t.Innermost()); cl != nil && (cl.dataSize == 0 || cl.virtualBases != nil && isBase(dst) ||
		slices.ContainsFunc(cl.functions(syntax.Constructor), func(f *function) bool { return !f.implicit && f.role() == defaultConstructor })) {
		return construct
	}
	return effects(span, c.clear(dst, span), construct)
}

func (c *checker) clear(dst ir.Expr, span source.Span) ir.Expr {
	t := dst.Type()
	if !isVariable(t) {
		return zero(dst)
	}
	start := valueOf(cast(firstElement(dst), voidPtr))
	return c.callLibrary("memset", span, start, valueOf(integer(intType, 0, span)), valueOf(sizeOf(t, span))).x
}

func (c *checker) constructorInit(dst ir.Expr, t *types.Type, args []operand, allow allowed, order order, span source.Span) ir.Expr {
	c.requireComplete(t, span)
	cl := c.classOf(t)
	if len(args) == 1 && cl.plainData && args[0].t != nil && args[0].t.Record == t.Record {
		return copyObject(cl, dst, c.place(args[0]))
	}
	if len(args) == 1 && c.isWide(t) {
		return c.copyInit(dst, t, args[0])
	}
	set := &callee{ident: cl.ident, functions: c.specialMembers(cl, syntax.Constructor)}
	if cl.aggregate && len(args) > 1 {
		panic(c.errorf(span, "%s has no constructor", t.Plain()).help("give its members in braces, not parentheses: {...}"))
	}
	if allow != explicitToo && order == asCompiler { // without braces, "T x = y" does not even consider the explicit ones
		if implicit := slices.DeleteFunc(slices.Clone(set.functions), isExplicit); c.considerAll(&callee{functions: implicit}, args) != nil {
			set.functions = implicit
		}
	}
	f := c.choose(set, args, span)
	if allow != explicitToo && isExplicit(f) {
		panic(c.errorf(span, "the constructor %s is explicit, so it must be named", f).help("write %s(...)", t.Plain()))
	}
	return c.runConstructor(dst, f, args, order, span)
}

func isExplicit(f *function) bool { return f.flags&syntax.Explicit != 0 }

func copyObject(cl *class, to, from ir.Expr) ir.Expr {
	if cl.dataSize == 0 { // an empty base shares its address with a member
		first, _ := pin(from)
		return first
	}
	return copyBytes(to, from)
}

func (c *checker) runConstructor(dst ir.Expr, f *function, args []operand, order order, span source.Span) ir.Expr {
	defer func(outer int) { c.depth = outer }(c.depth)
	if c.deepen(span); f.owner.t.Record != dst.Type().Record {
		return c.inheritedInit(dst, f, args, order, span)
	}
	if !f.trivial() {
		object := objectAt(dst)
		return c.call(f, &object, args, order, span).x
	}
	if c.requireUsable(f, span); len(args) == 0 {
		return nil
	}
	return copyObject(f.owner, dst, c.boundObject(args[0], f.t.Params[0], "", c.place))
}

// listInit is "T x{...}" or "T x = {...}".
func (c *checker) listInit(dst ir.Expr, t *types.Type, braces operand, allow allowed) ir.Expr {
	items, cl := braces.list.items, c.classOf(t)
	if elem := c.listElement(t); elem != nil && (len(items) != 1 || items[0].t == nil || items[0].t.Record != t.Record) {
		return c.fillList(dst, elem, braces)
	}
	if cl != nil && !cl.aggregate && (len(items) > 0 || !cl.declared[defaultConstructor]) {
		if f := c.listConstructor(cl, braces); f != nil {
			return c.runConstructor(dst, f, []operand{braces}, inOrder, braces.span)
		}
	}
	if len(items) == 1 && !items[0].designated() {
		if _, related := c.matchObject(items[0].t, t); related && cl != nil || spells(items[0].operand, t) {
			return c.directInit(dst, t, []operand{items[0].operand}, braces.span)
		}
	}
	if cl == nil || cl.aggregate {
		return c.aggregateInit(dst, t, braces)
	}
	if len(items) == 0 {
		return c.valueInit(dst, t, braces.span)
	}
	var args []operand
	for _, item := range items {
		if item.designated() {
			panic(c.errorf(item.span, "%s has a constructor, so its members cannot be named in the braces", t.Plain()))
		}
		args = append(args, item.operand)
	}
	return c.constructorInit(dst, t, args, allow, inOrder, braces.span)
}

// spells reports whether op is a string literal that can fill the array t.
func spells(op operand, t *types.Type) bool {
	return op.text && t.Kind == types.Array && t.Elem.IsInteger() && t.Elem.Kind != types.Bool && t.Elem.Size() == op.t.Elem.Size()
}

func (c *checker) textInit(dst ir.Expr, t *types.Type, text operand) ir.Expr {
	if t.Len == text.t.Len {
		return copyBytes(dst, text.x)
	}
	if t.Len == text.t.Len-1 && c.inC(text.span) { // C leaves the zero out
		return copyBytes(dst, reinterpret(text.x, t))
	}
	if t.Len < text.t.Len && !isVariable(t) {
		panic(c.errorf(text.span, "this text needs %d characters, counting the zero that ends it, but the array holds %d", text.t.Len, t.Len))
	}
	return effects(text.span, c.clear(dst, text.span), copyBytes(reinterpret(dst, text.t.Plain()), text.x))
}
