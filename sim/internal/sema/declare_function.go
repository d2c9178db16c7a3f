package sema

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/dialect"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// newFunction makes the function that a declarator declares, and finds the
// scope that it belongs to. The caller must restore the context.
func (c *checker) newFunction(item *syntax.Declarator, access syntax.Access) (*function, *scope) {
	home := c.scope.owner()
	switch name := item.Name; {
	case name.Qualified():
		home = c.qualifier(name)
		c.scope = c.scope.inside(home)
	case item.Specs.Has(syntax.Friend), home.kind == blockScope:
		home = home.namespace()
	}
	f := &function{
		ident: item.Name.Ident, span: item.Name.Span, first: item.Name.Span, scope: c.scope, decl: item, flags: item.Specs.Flags,
		owner: home.class, access: access, implicit: item.Defaulted, deleted: item.Deleted,
		lazy: c.lazy || !item.Span.Visible(), prefix: home.prefix, namespace: home.symbol, unit: c.unit,
		private: home.private || home.class == nil && item.Specs.Has(syntax.Static),
	}
	if n, ok := item.Type.(*syntax.FuncType); ok {
		f.quals, f.ref, f.pure = n.Quals, n.Ref, item.Pure
	}
	if (item.Body != nil || item.Defaulted) && c.scope.owner().kind == classScope || f.flags&syntax.Constexpr != 0 {
		f.flags |= syntax.Inline
	}
	if f.owner != nil && (strings.HasPrefix(f.ident, "operator new") || strings.HasPrefix(f.ident, "operator delete")) {
		f.flags |= syntax.Static
	}
	if f.owner == nil && (f.ident == syntax.Constructor || f.ident == syntax.Destructor || f.ident == syntax.Conversion || f.implicit) {
		panic(c.errorf(f.span, "this function must be a member of a class"))
	}
	if f.isKernel() {
		c.checkKernel(f, f.owner != nil && !item.Specs.Has(syntax.Friend))
	}
	if !f.bundled() {
		c.checkForm(f)
	}
	return f, home
}

// declareFunction declares a function, or a template if head is not nil.
func (c *checker) declareFunction(item *syntax.Declarator, access syntax.Access, head []*syntax.TemplateParam) {
	defer c.enter(c.scope)()
	if cl := c.scope.owner().class; cl != nil && item.Specs.Has(syntax.Friend) {
		cl.friends = append(cl.friends, item.Name.Ident)
		// A friend that is declared elsewhere needs nothing more than its name.
		if item.Body == nil && (item.Name.Qualified() || item.Name.Args != nil || c.lazy) {
			return
		}
	}
	f, home := c.newFunction(item, access)
	if f.head = head; head == nil {
		c.sign(f)
	}
	if !f.bundled() {
		c.checkSpecialMember(f)
	}
	set, _ := home.names[f.ident].(*overloads)
	if set == nil {
		set = &overloads{}
	}
	if c.inC(f.span) && c.declareInC(f, set) {
		return
	}
	i := slices.IndexFunc(set.list, func(old *function) bool { return c.redeclares(f, old) })
	switch {
	case i < 0 && item.Name.Qualified():
		m := c.errorf(f.span, "%s matches no declaration in %s", f, strings.TrimSuffix(home.prefix, "::"))
		for _, other := range set.list {
			if m.see(other.span, "%s is declared here", other); f.t != nil && other.t != nil && sameParameters(f.t, other.t) && f.quals != other.quals {
				m.help("const after the parameters must be in both places, or in neither")
			}
		}
		panic(m)
	case i < 0:
		if set.list = append(set.list, f); len(set.list) == 1 {
			c.introduce(home, f.ident, set, f.span)
		}
	case set.list[i].owner != f.owner || set.list[i].namespace != f.namespace && f.owner == nil: // it hides what "using" brought in
		set.list[i] = f
	case set.list[i].bundled() && !f.bundled() && item.Body != nil:
		if include.IsCUDAs(set.list[i].span.File) && c.units[c.unit].Dialect == dialect.CUDA {
			panic(c.errorf(f.span, "CUDA already defines %s", f).help("remove this definition, or give it another name"))
		}
		// A program may define its own fminf or rand, which then serves both sides.
		f.flags |= set.list[i].flags & executionSpaces
		set.list[i] = f
	default:
		f = c.redeclare(set.list[i], f)
	}
	if cl := f.owner; cl != nil && cl.open && !slices.Contains(cl.methods, f) {
		cl.methods = append(cl.methods, f)
	}
	if (item.Body != nil || item.Defaulted && item.Name.Qualified()) && head == nil && !f.lazy {
		c.checkDefaults(f)
		c.defineSoon(f)
	}
}

func (c *checker) defineSoon(f *function) {
	if c.written = append(c.written, f); c.openClasses > 0 {
		c.waiting = append(c.waiting, f)
	} else {
		c.defineNow(f)
	}
}

func sameParameters(a, b *types.Type) bool {
	return a.Variadic == b.Variadic && slices.EqualFunc(a.Params, b.Params, types.Same)
}

func (c *checker) redeclares(f, old *function) bool {
	switch {
	case f.quals != old.quals || f.ref != old.ref || (f.head == nil) != (old.head == nil):
		return false
	case f.head != nil:
		return (!f.hasBody() || !old.hasBody()) && c.sameTemplate(f, old)
	default:
		return sameParameters(f.t, old.t) && (f.ident != syntax.Conversion || f.t.Elem != nil && old.t.Elem != nil && types.Same(f.t.Elem, old.t.Elem))
	}
}

// redeclare adds what a later declaration says to the function that an earlier one made.
func (c *checker) redeclare(old, f *function) *function {
	if old.specialised && f.lazy {
		return old
	}
	switch {
	case f.t != nil && f.t.Elem != nil && old.t.Elem != nil && !types.Same(f.t.Elem, old.t.Elem):
		panic(c.errorf(f.span, "%s returns %s here, but was declared to return %s", f, f.t.Elem, old.t.Elem).
			see(old.span, "the earlier declaration"))
	case f.hasBody() && old.hasBody() && (!old.lazy || f.lazy):
		panic(c.errorf(f.span, "%s is defined twice", f).see(old.span, "the first definition").
			help("rename or remove one of them; for one function on both sides, mark it __host__ __device__"))
	case f.isKernel() != old.isKernel() && f.flags&executionSpaces != 0:
		panic(c.errorf(f.span, "%s is __global__ in only one of its declarations", f).see(old.span, "the other declaration"))
	}
	c.checkDefaultsGivenOnce(f, old)
	old.flags |= f.flags
	for i, given := range f.defaults {
		if i == len(old.defaults) {
			old.defaults = append(old.defaults, nil)
		}
		if given != nil {
			old.defaults[i] = given
		}
	}
	if !f.hasBody() {
		return old
	}
	if f.head != nil {
		c.adoptDefinition(old, f)
		return old
	}
	old.specialised = old.lazy && !f.lazy
	old.decl, old.scope, old.span, old.lazy, old.implicit = f.decl, f.scope, f.span, f.lazy, f.implicit
	return old
}
