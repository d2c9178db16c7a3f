package syntax

// Trait asks the compiler about types, as __is_class(T) does.
type Trait struct {
	exprAt
	Name string
	Args []Node
}

// UnderlyingType is __underlying_type(Enum).
type UnderlyingType struct {
	typeAt
	Enum Type
}

// TypeID is typeid of a Type or an Expr.
type TypeID struct {
	exprAt
	X Node
}

var traits = wordSet(`__is_class __is_union __is_enum __is_base_of __is_same __is_empty __is_final __is_polymorphic
	__is_abstract __is_aggregate __is_pod __is_trivial __is_trivially_copyable __is_standard_layout
	__has_virtual_destructor __has_trivial_destructor __is_constructible __is_nothrow_constructible
	__is_trivially_constructible __is_assignable __is_nothrow_assignable __is_trivially_assignable __is_convertible`)

// trait = name "(" type ["..."] {"," type ["..."]} ")"
func (p *parser) trait() *Trait {
	start := p.at
	t := &Trait{Name: p.next().Text}
	p.enclosed("(", ")", func() { t.Args = p.expandable(")", func() Node { return p.typeName() }) })
	t.At = p.since(start)
	return t
}

// typeID = "typeid" "(" (type | expression) ")"
func (p *parser) typeID() Expr {
	start, t := p.at, &TypeID{}
	p.next()
	p.enclosed("(", ")", func() { t.X = p.typeOrExpr(p.expression, ")") })
	t.At = p.since(start)
	return t
}
