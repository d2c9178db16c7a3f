package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// class is a struct, class or union.
type class struct {
	t     *types.Type
	ident string
	span  source.Span
	scope *scope
	bases []base
	// basePaths counts the direct and indirect bases, once for each way to reach them.
	basePaths int
	// fields are the class's own data members, anonymous ones included, in order.
	fields []*field
	// friends are the names of functions and classes that may use private members.
	friends []string
	// open is set while the definition is read, and failed if that had an error.
	open, failed, final bool
	// dataSize leaves out the padding at the end that a derived class may use.
	dataSize int64
	traits
	virtuals
	// methods are the member functions as declared, and inherited the bases whose constructors serve this class too.
	methods   []*function
	inherited []*class
	closure   *closure
	// exposed are the members of bases that a using-declaration makes public.
	exposed []string

	// template and args are set in an instance, which is defined when first needed.
	template *template
	args     []entity
	// partial is set if the definition came from a partial specialisation.
	pending, partial bool
}

type base struct {
	class *class
	// field places a virtual base only in a whole object.
	field   *types.Field
	virtual bool
}

// field is a data member.
type field struct {
	name  string
	span  source.Span
	t     *types.Type // as declared, so perhaps a reference
	owner *class
	// path leads from the owner to the field, through anonymous structs and unions.
	path   []*types.Field
	access syntax.Access
	specs  syntax.Specs
	// width is that of a bit field, or -1.
	width int64
	init  *syntax.Initializer
}

func (cl *class) rename(ident, full string) {
	cl.ident, cl.t.Record.Name, cl.scope.prefix = ident, full, full+"::"
}

// pathTo lists the bases that lead from cl to an ancestor.
func (cl *class) pathTo(ancestor *class) (path []base, ok bool) {
	if cl == ancestor {
		return nil, true
	}
	for _, b := range cl.bases {
		if rest, ok := b.class.pathTo(ancestor); ok {
			return append([]base{b}, rest...), true
		}
	}
	return nil, false
}

func (cl *class) derivesFrom(ancestor *class) bool {
	_, ok := cl.pathTo(ancestor)
	return ok
}

// namedFields includes the members of anonymous members.
func (cl *class) namedFields() (named []*field) {
	for _, name := range cl.scope.memberNames() {
		if f, ok := cl.scope.names[name].(*field); ok {
			named = append(named, f)
		}
	}
	return named
}

// classOf is the class of a type, or nil. It defines an instance of a template if need be.
func (c *checker) classOf(t *types.Type) *class {
	if t == nil || t.Kind != types.Class {
		return nil
	}
	cl := c.classes[t.Record]
	if cl.pending {
		c.defineInstance(cl)
	}
	return cl
}

func (c *checker) newClass(parent *scope, ident, full, symbol string, span source.Span) *class {
	cl := &class{t: &types.Type{Kind: types.Class, Record: &types.Record{}}, span: span, scope: parent.child(classScope)}
	cl.scope.class, cl.scope.symbol = cl, symbol
	cl.rename(ident, full)
	c.classes[cl.t.Record] = cl
	return cl
}

func (c *checker) declareClass(home *scope, name *syntax.Name) *class {
	ident, span := name.Ident, name.Span
	cl := c.newClass(home, ident, home.prefix+ident, c.tagSymbol(home, ident, span, name), span)
	home.setTag(ident, cl.t)
	return cl
}

func (c *checker) classDefinition(n *syntax.ClassType) *types.Type {
	home := c.tagHome(n.Span)
	var cl *class
	switch name := n.Name; {
	case name == nil:
		cl = c.newClass(c.scope, "", "(unnamed "+n.Tag+")", c.unlinked(c.scope, n.Span, n), n.Span)
	case name.Qualified():
		t, _ := c.resolve(name, onlyTypes).(*types.Type)
		if cl = c.classOf(t); cl != nil && !cl.t.Record.Complete { // its template's parameters may have other names here
			cl.scope.parent = c.scope.inside(cl.scope.parent)
		}
	case home.tags[name.Ident] != nil:
		cl = c.classOf(home.tags[name.Ident])
	default:
		cl = c.declareClass(home, name)
	}
	if cl == nil || cl.open || cl.t.Record.Complete {
		m := c.errorf(n.Span, "'%s' is already defined", n.Name.Ident).help("choose another name, or remove this definition")
		if cl != nil {
			m.see(cl.span, "the first definition")
		}
		panic(m)
	}
	c.defineClass(cl, n)
	return cl.t
}

func (c *checker) defineClass(cl *class, n *syntax.ClassType) {
	waiting := len(c.waiting)
	leave := c.enter(cl.scope)
	c.body = &body{}
	c.openClasses++
	cl.open, cl.t.Record.Union, cl.span, cl.final = true, n.Tag == "union", n.Span, n.Specs.Has(syntax.Final)
	if cl.ident != "" {
		cl.scope.setTag(cl.ident, cl.t)
	}
	ok := c.guard(func() {
		for _, b := range n.Bases {
			c.expandIf(b.Pack, b.Type.Where(), func() { c.inherit(cl, b) })
		}
		c.declarations(n.Members)
		c.findVirtuals(cl)
		c.findTraits(cl)
		c.layOut(cl, n)
	})
	cl.open, cl.failed = false, cl.failed || !ok
	cl.t.Record.Complete = !cl.failed
	if leave(); c.openClasses == 0 { // the bodies may use any member of the outermost class
		ready := slices.Clone(c.waiting[waiting:])
		c.waiting = c.waiting[:waiting]
		for _, f := range ready {
			c.defineNow(f)
		}
	}
}

func (c *checker) inherit(cl *class, b syntax.Base) {
	t := c.typeOf(b.Type).Plain()
	if t.Kind != types.Class || t.Record.Union {
		panic(c.errorf(b.Type.Where(), "a class can only derive from a struct or a class, not from %s", t))
	}
	if c.requireComplete(t, b.Type.Where()); c.classOf(t).final {
		panic(c.errorf(b.Type.Where(), "%s is final, so no class can derive from it", t))
	}
	cl.addBase(c.classOf(t), b.Virtual, b.Type.Where())
	if cl.basePaths > maxBasePaths {
		panic(c.overLimit(b.Type.Where(), "%s has more than the limit of %d direct and indirect bases", cl.t, maxBasePaths))
	}
}

func (c *checker) declareField(cl *class, item *syntax.Declarator, access syntax.Access) {
	f := &field{span: item.Span, t: c.typeOf(item.Type), owner: cl, access: access, specs: item.Specs, width: -1, init: item.Init}
	if item.Specs.Has(memorySpaces) {
		c.warn(c.errorf(item.Span, "a member of a struct has no memory space of its own, so this keyword does nothing").
			help("put __shared__, __device__ or __constant__ on the variable that holds the struct"))
	}
	if !isUnsized(f.t) {
		c.requireConcrete(f.t, item.Span)
	}
	if item.Bits != nil {
		f.width = int64(c.integerConstant(item.Bits, "the width of a bit field").Bits)
		if !f.t.IsInteger() && f.t.Kind != types.Enumeration {
			panic(c.errorf(item.Span, "a bit field must be an integer, not %s", f.t))
		}
		if f.width < 0 || f.width > 8*f.t.Size() || f.width == 0 && item.Name != nil {
			panic(c.errorf(item.Bits.Where(), "a bit field of type %s must be 1 to %d bits wide", f.t, 8*f.t.Size()))
		}
	}
	if item.Name != nil {
		f.name, f.span = item.Name.Ident, item.Name.Span
		c.introduce(cl.scope, f.name, f, f.span)
	}
	f.path = []*types.Field{{Name: f.name, Span: f.span, Type: stored(f.t)}}
	cl.fields = append(cl.fields, f)
}

// embed adds an anonymous struct or union to a class.
func (c *checker) embed(cl, inner *class, d *syntax.SimpleDecl) {
	c.requireComplete(inner.t, d.Span)
	holder := &types.Field{Span: d.Span, Type: inner.t}
	cl.fields = append(cl.fields, &field{span: d.Span, t: inner.t, owner: cl, path: []*types.Field{holder}, access: d.Access, width: -1})
	for _, f := range inner.namedFields() {
		lifted := *f
		lifted.owner, lifted.access, lifted.path = cl, d.Access, append([]*types.Field{holder}, f.path...)
		c.introduce(cl.scope, f.name, &lifted, f.span)
	}
}

// isPadding reports whether f is an unnamed bit field.
func (f *field) isPadding() bool { return f.name == "" && f.width >= 0 }
