package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// maxObjectBytes is the size of the largest type: what a pointer's offset can span.
const maxObjectBytes = 1 << 38

var (
	voidType   = types.Basic(types.Void)
	boolType   = types.Basic(types.Bool)
	charType   = types.Basic(types.Char)
	intType    = types.Basic(types.Int)
	uintType   = types.Basic(types.UInt)
	longType   = types.Basic(types.Long)
	sizeType   = types.Basic(types.ULong)
	floatType  = types.Basic(types.Float)
	doubleType = types.Basic(types.Double)
	voidPtr    = types.PointerTo(voidType)
	charPtr    = types.PointerTo(charType)
)

// definition keys a class or enum written in a declaration, which all its declarators share.
type definition struct {
	node  syntax.Type
	scope *scope
}

// typeOf is the type that a piece of syntax spells.
func (c *checker) typeOf(node syntax.Type) *types.Type {
	switch n := node.(type) {
	case *syntax.BasicType:
		return types.Basic(n.Kind)
	case *syntax.WideType:
		return c.wideNamed(n.Name)
	case *syntax.NamedType:
		return c.namedType(n)
	case *syntax.AutoType:
		if c.auto == nil {
			panic(c.errorf(n.Span, "'auto' needs a first value to take its type from").help("write the type itself here"))
		}
		return c.auto
	case *syntax.TypeOf:
		return c.typeOfExpr(n)
	case *syntax.QualifiedType:
		return c.typeOf(n.Elem).Qualified(n.Quals)
	case *syntax.PointerType:
		return c.pointerType(n.Kind, c.typeOf(n.Elem), n.Span)
	case *syntax.MemberPointerType:
		return c.memberPointerType(n)
	case *syntax.UnderlyingType:
		return c.underlyingType(n)
	case *syntax.ArrayType:
		return c.arrayType(n)
	case *syntax.FuncType:
		t, _ := c.functionType(n)
		if t.Quals = n.Quals; t.Elem == nil {
			panic(c.errorf(n.Span, "'auto' needs a function's body to take its type from").help("write the result type out"))
		}
		return t
	}
	key := definition{node, c.scope.owner()}
	if c.definitions[key] == nil {
		if class, ok := node.(*syntax.ClassType); ok {
			c.definitions[key] = c.classDefinition(class)
		} else {
			c.definitions[key] = c.enumDefinition(node.(*syntax.EnumType))
		}
	}
	return c.definitions[key]
}

func (c *checker) namedType(n *syntax.NamedType) *types.Type {
	if name := n.Name; n.Tag != "" && n.Tag != "enum" && !name.Qualified() && c.find(nil, name.Ident, onlyTypes) == nil {
		home := c.scope // "struct Node *next" declares Node, outside any class or parameter list
		for home.kind != namespaceScope && (home.kind != blockScope || c.body.function == nil) {
			home = home.parent
		}
		return c.declareClass(home, name).t
	}
	switch found := c.resolve(n.Name, onlyTypes).(type) {
	case *types.Type:
		return found
	case *template:
		panic(c.errorf(n.Span, "%s is a template, so it needs its arguments here", found.ident).help("write them out, as in %s<float>", found.ident))
	default:
		panic(c.errorf(n.Span, "'%s' is not a type", excerpt(n.Name.Span)))
	}
}

func (c *checker) typeOfExpr(n *syntax.TypeOf) *types.Type {
	x, ok := n.X.(syntax.Expr)
	if !ok {
		return c.typeOf(n.X.(syntax.Type))
	}
	op := c.unevaluatedExpr(x)
	if n.GNU {
		return op.t
	}
	return declaredType(x, op)
}

// declaredType is decltype(x).
func declaredType(x syntax.Expr, op operand) *types.Type {
	switch x.(type) {
	case *syntax.NameExpr, *syntax.Member:
		if op.declared != nil {
			return op.declared
		}
		return op.t
	}
	switch op.category {
	case lvalue:
		return referenceTo(op.t)
	case xvalue:
		return &types.Type{Kind: types.RvalueReference, Elem: op.t}
	default:
		return op.t
	}
}

func referenceTo(t *types.Type) *types.Type { return &types.Type{Kind: types.Reference, Elem: t} }

func (c *checker) pointerType(kind types.Kind, elem *types.Type, span source.Span) *types.Type {
	switch {
	case elem.IsReference() && kind == types.Pointer:
		panic(c.errorf(span, "there are no pointers to references"))
	case elem.IsReference():
		return &types.Type{Kind: min(kind, elem.Kind), Elem: elem.Elem}
	case elem.Kind == types.Void && kind != types.Pointer:
		panic(c.errorf(span, "there are no references to void"))
	}
	return &types.Type{Kind: kind, Elem: elem}
}

func (c *checker) arrayType(n *syntax.ArrayType) *types.Type {
	elem := c.typeOf(n.Elem)
	if elem.Kind == types.Function || elem.IsReference() {
		panic(c.errorf(n.Span, "an array cannot hold %s", elem).help("make it an array of pointers"))
	}
	if isUnsized(elem) {
		panic(c.errorf(n.Span, "only the first size of an array may be left out").
			help("give the other sizes, or pass a flat pointer and index it with row * width + column"))
	}
	c.requireComplete(elem, n.Span)
	if n.Len == nil {
		return types.ArrayOf(elem, types.Unsized)
	}
	length := c.index(c.expr(n.Len), "the size of an array")
	known, ok := c.evaluate(length)
	if !ok {
		return c.variableArray(elem, length)
	}
	return c.sizedArray(elem, int64(known.Bits), n.Len.Where())
}

func (c *checker) sizedArray(elem *types.Type, length int64, span source.Span) *types.Type {
	if length < 0 {
		panic(c.errorf(span, "the size of an array cannot be negative, and this one is %d", length))
	}
	if length > maxObjectBytes/max(elem.Size(), 1) {
		panic(c.overLimit(span, "this array is too large: the limit for one object is %d GiB", maxObjectBytes>>30))
	}
	return types.ArrayOf(elem, length)
}

// variableArray is the type of "float a[n]", which g++ allows inside host functions.
func (c *checker) variableArray(elem *types.Type, length ir.Expr) *types.Type {
	// In C, so can the rows of a parameter such as "float m[n][n]".
	if f := c.body.function; f == nil && !c.inC(length.Where()) || f != nil && f.onDevice() || c.scope.owner().kind != blockScope {
		panic(c.notFixedSize(length))
	}
	count := temporary(sizeType, length.Where())
	c.body.setup = append(c.body.setup, assign(count, cast(length, sizeType)))
	t := types.ArrayOf(elem, types.Unsized)
	t.Length = load(count)
	return t
}

func isUnsized(t *types.Type) bool {
	return t.Kind == types.Array && t.Len == types.Unsized && t.Length == nil
}

// isVariable reports whether the size of t is known only during a run.
func isVariable(t *types.Type) bool {
	return t.Kind == types.Array && (t.Length != nil || isVariable(t.Elem))
}

func lengthOf(array *types.Type, span source.Span) ir.Expr {
	if array.Length != nil {
		return array.Length.(ir.Expr)
	}
	return integer(sizeType, array.Len, span)
}

func sizeOf(t *types.Type, span source.Span) ir.Expr {
	if !isVariable(t) {
		return integer(sizeType, t.Size(), span)
	}
	return binary(ir.Mul, lengthOf(t, span), sizeOf(t.Elem, span), span)
}

// requireComplete refuses a type whose size is not known.
func (c *checker) requireComplete(t *types.Type, span source.Span) {
	if t.Kind == types.Void || isUnsized(t) {
		panic(c.errorf(span, "%s has no size, so there can be no object of that type", t))
	}
	if cl := c.classOf(t.Innermost()); cl != nil && !cl.t.Record.Complete {
		if cl.failed {
			panic(&mistake{})
		}
		m := c.errorf(span, "%s is not fully defined yet, so its size and members are unknown", cl.t)
		if cl.open {
			m.help("a struct cannot contain itself, but it can hold a pointer: %s", types.PointerTo(cl.t))
		}
		panic(m.see(cl.span, "declared here"))
	}
}

// stored is the type that the IR gives an object: a reference is a pointer.
func stored(t *types.Type) *types.Type {
	if t.IsReference() {
		return types.PointerTo(t.Elem)
	}
	return t
}

func withoutReference(t *types.Type) *types.Type {
	if t.IsReference() {
		return t.Elem
	}
	return t
}

// decayed is the type of a parameter or a value that is written as t.
func decayed(t *types.Type) *types.Type {
	switch t.Kind {
	case types.Array:
		return types.PointerTo(t.Elem)
	case types.Function:
		return types.PointerTo(t)
	default:
		return t.Plain()
	}
}

func isArithmetic(t *types.Type) bool { return isIntegral(t) || t.IsFloat() }

// isIntegral includes the enums that convert to integers by themselves.
func isIntegral(t *types.Type) bool {
	return t.IsInteger() || t.Kind == types.Enumeration && !t.Enum.Scoped
}

func isPointerLike(t *types.Type) bool {
	return t.Kind == types.Pointer || t.Kind == types.Nullptr || t.Kind == types.MemberPointer
}

// promoted is the type in which arithmetic on t is done.
func promoted(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Enumeration:
		return t.Enum.Promoted
	case t.Kind == types.Char32:
		return uintType
	case t.IsInteger() && t.Kind < types.Int:
		return intType
	default:
		return t.Plain()
	}
}

// commonType applies the usual arithmetic conversions to two promoted types.
func commonType(a, b *types.Type) *types.Type {
	if a.Kind < b.Kind {
		a, b = b, a
	}
	if a.Kind == types.LongLong && b.Kind == types.ULong {
		return types.Basic(types.ULongLong)
	}
	return a
}

// innermostSyntax is the type that a declaration starts with.
func innermostSyntax(node syntax.Type) syntax.Type {
	for {
		switch n := node.(type) {
		case *syntax.QualifiedType:
			node = n.Elem
		case *syntax.PointerType:
			node = n.Elem
		case *syntax.ArrayType:
			node = n.Elem
		default:
			return node
		}
	}
}

func withoutQualifiers(node syntax.Type) syntax.Type {
	if n, ok := node.(*syntax.QualifiedType); ok {
		return withoutQualifiers(n.Elem)
	}
	return node
}

func hasAuto(node syntax.Type) bool {
	_, ok := innermostSyntax(node).(*syntax.AutoType)
	return ok
}
