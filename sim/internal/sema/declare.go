package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (c *checker) declarations(decls []syntax.Decl) {
	for _, d := range decls {
		if !c.guard(func() { c.declaration(d) }) && c.scope.kind == classScope {
			c.scope.class.failed = true
		}
	}
}

// declaration checks a declaration. Inside a function, it returns what that does when run.
func (c *checker) declaration(decl syntax.Decl) ir.Expr {
	if decl == nil {
		return nil
	}
	c.blameOn(decl.Where())
	switch d := decl.(type) {
	case *syntax.SimpleDecl:
		return c.simpleDeclaration(d)
	case *syntax.NamespaceDecl:
		c.namespace(d)
	case *syntax.NamespaceAlias:
		c.introduce(c.scope, d.Name, c.namespaceNamed(d.Target), d.Span)
	case *syntax.UsingDecl:
		for _, name := range d.Names {
			if d.Namespace {
				c.scope.uses = append(c.scope.uses, c.namespaceNamed(name))
			} else {
				c.expandIf(d.Pack, d.Span, func() { c.using(name, d.Access) })
			}
		}
	case *syntax.Instantiation:
		c.instantiation(d.Decl)
	case *syntax.Guide:
		c.declareGuide(d, nil)
	case *syntax.TemplateDecl:
		c.templateDeclaration(d)
	case *syntax.StaticAssert:
		if !c.constantCondition(d.Cond, "the condition of a static_assert") {
			why := d.Message
			if why == "" {
				why = excerpt(d.Cond.Where())
			}
			panic(c.errorf(d.Span, "static_assert failed: %s", why))
		}
	}
	return nil
}

func (c *checker) namespace(d *syntax.NamespaceDecl) {
	if c.scope.kind != namespaceScope {
		panic(c.errorf(d.Span, "a namespace cannot be opened inside a function or a class"))
	}
	members, ok := c.scope.names[d.Name].(*scope)
	if !ok {
		members = c.scope.child(namespaceScope)
		c.introduce(c.scope, d.Name, members, d.Span)
		if members.symbol += d.Name + "::"; d.Name == "" {
			members.private, members.symbol = true, c.scope.symbol+onlyIn(c.unit)+"::"
		}
		if d.Inline || d.Name == "" {
			c.scope.uses, members.inline = append(c.scope.uses, members), true
		} else {
			members.prefix += d.Name + "::"
		}
	}
	defer c.enter(members)()
	c.declarations(d.Decls)
}

func (c *checker) namespaceNamed(name *syntax.Name) *scope {
	namespace, ok := c.resolve(name, onlyTypes).(*scope)
	if !ok {
		panic(c.errorf(name.Span, "'%s' is not a namespace", excerpt(name.Span)))
	}
	return namespace
}

func (c *checker) using(name *syntax.Name, access syntax.Access) {
	if cl := c.scope.class; cl != nil && name.Qualified() {
		if from := c.qualifier(name).class; from != nil && (name.Inherits() || name.Ident == from.ident) {
			cl.inherited = append(cl.inherited, from)
			return
		} else if from != nil && name.Ident == assignment {
			c.specialMembers(from, assignment)
		}
		if access == syntax.Public {
			cl.exposed = append(cl.exposed, name.Ident)
		}
	}
	found := c.resolve(name, anything)
	if _, ok := found.(*scope); ok {
		panic(c.errorf(name.Span, "'%s' is a namespace", excerpt(name.Span)).help("write using namespace %s;", excerpt(name.Span)))
	}
	if functions, ok := found.(*overloads); ok {
		found = merged(c.scope.names[name.Ident], &overloads{slices.Clone(functions.list)})
	}
	c.scope.set(name.Ident, found)
}

// introduce adds a name to a scope. A learner's name may take the place of a bundled one.
func (c *checker) introduce(s *scope, name string, e entity, span source.Span) {
	if span.Visible() && !c.unevaluated && (s.kind != blockScope || c.body.function != nil) {
		_, isField := e.(*field)
		c.declared = append(c.declared, sighting{name, span, c.body.function, isField})
	}
	var earlier source.Span
	switch old := s.names[name].(type) {
	case nil, poisoned:
		s.set(name, e)
		return
	case *variable:
		earlier = old.span
	case *field:
		earlier = old.span
	case *overloads:
		earlier = old.list[len(old.list)-1].span
	case constant:
		earlier = old.x.Where()
	case *template:
		earlier = old.span
	case *types.Type:
		if t, ok := e.(*types.Type); ok && !types.Same(t, old) && s.tags[name] == old {
			earlier = span
		} else if !ok || !types.Same(t, old) {
			earlier = s.typedefs[name]
		}
	}
	if earlier.Visible() {
		panic(c.errorf(span, "'%s' is already declared in this scope", name).see(earlier, "the first declaration").
			help("choose another name; to change the first one's value, leave the type out"))
	}
	s.set(name, e)
}

func (c *checker) simpleDeclaration(d *syntax.SimpleDecl) ir.Expr {
	if len(d.Items) == 0 {
		return c.loneType(d)
	}
	var inits []ir.Expr
	for _, item := range d.Items {
		undo := c.body.unplacedCleanup(d.Span) // of the names before this one
		if undo != nil {
			c.leaveObjects(len(c.body.block.unplaced), item.Span)
		}
		if !c.guard(func() { inits = append(inits, onThrow(c.declarator(item, d.Access), undo)) }) {
			c.poison(item.Name)
		}
	}
	return effects(d.Span, inits...)
}

func (c *checker) poison(name *syntax.Name) {
	home := c.scope.owner()
	if home.kind == classScope {
		home.class.failed = true
	}
	if name == nil || name.Qualified() {
		return
	}
	if _, declared := home.names[name.Ident].(*variable); !declared {
		home.set(name.Ident, poisoned{})
	}
}

func (c *checker) declarator(item *syntax.Declarator, access syntax.Access) ir.Expr {
	home := c.scope.owner()
	if item.Bits != nil && (item.Specs.Has(syntax.Typedef|syntax.Static) || item.Name != nil && c.declaresFunction(item)) {
		panic(c.errorf(item.Bits.Where(), "only a data member that is not static can be a bit field").help("remove the colon and the width"))
	}
	if item.Specs.Has(syntax.Typedef) {
		if item.Body != nil || item.Init != nil {
			panic(c.errorf(item.Span, "a typedef only names a type, so it takes no body and no value").help("remove the word typedef"))
		}
		return c.full(func() ir.Expr { c.typedef(item); return nil })
	}
	if c.declaresFunction(item) {
		c.declareFunction(item, access, nil)
		return nil
	}
	if item.Specs.Has(syntax.Kernel) {
		c.warn(c.errorf(item.Span, "__global__ marks a kernel, and does nothing to a variable").help("a variable in the GPU's memory is __device__"))
	}
	if home.kind == classScope && !item.Specs.Has(syntax.Static) {
		c.declareField(home.class, item, access)
		return nil
	}
	return c.declareVariable(item, access)
}

// declaresFunction allows for "Handler f;", where Handler names a function type.
func (c *checker) declaresFunction(item *syntax.Declarator) bool {
	switch t := withoutQualifiers(item.Type).(type) {
	case *syntax.FuncType:
		return true
	case *syntax.NamedType:
		if c.bareTemplate(t) != nil {
			return false
		}
	case *syntax.TypeOf:
	default:
		return false
	}
	return item.Init == nil && item.Name != nil && c.typeOf(item.Type).Kind == types.Function
}

func (c *checker) typedef(item *syntax.Declarator) {
	t, name := c.typeOf(item.Type), item.Name.Ident
	var named *scope
	_, definesClass := withoutQualifiers(item.Type).(*syntax.ClassType)
	_, definesEnum := withoutQualifiers(item.Type).(*syntax.EnumType)
	switch { // "typedef struct { ... } Point" is how C names a struct
	case definesClass && c.classes[t.Record].ident == "":
		c.classes[t.Record].rename(name, c.scope.prefix+name)
		t.Record.Align, named = c.alignment(item.Specs, t.Record.Align), c.classes[t.Record].scope
	case definesEnum && t.Enum.Name == unnamedEnum:
		t.Enum.Name, named = c.scope.prefix+name, c.enums[t.Enum]
	case len(item.Specs.Align) > 0 && c.alignment(item.Specs, 1) > t.Align():
		panic(c.unsupported(item.Span, "an alignment on a typedef").help("put it on the struct or the variable"))
	}
	home := c.scope.owner()
	if named != nil {
		named.symbol = c.tagSymbol(home, name, item.Span, item)
	}
	if c.introduce(home, name, t, item.Name.Span); item.Span.Visible() {
		if home.typedefs == nil {
			home.typedefs = map[string]source.Span{}
		}
		home.typedefs[name] = item.Name.Span
	}
}

// loneType handles a declaration with no names, such as "struct S { ... };".
func (c *checker) loneType(d *syntax.SimpleDecl) ir.Expr {
	home := c.scope.owner()
	switch base := d.Base.(type) {
	case *syntax.NamedType:
		if d.Specs.Has(syntax.Friend) && home.class != nil {
			home.class.friends = append(home.class.friends, base.Name.Ident)
		} else if base.Tag != "" && !base.Name.Qualified() && home.tags[base.Name.Ident] == nil {
			c.declareClass(home, base.Name)
		}
	case *syntax.ClassType:
		if t := c.typeOf(base); base.Name == nil && !d.Specs.Has(syntax.Typedef) {
			return c.anonymous(c.classes[t.Record], d)
		}
	case nil:
	default:
		c.typeOf(base)
	}
	return nil
}

// anonymous declares an object with no name, whose members are used directly.
func (c *checker) anonymous(inner *class, d *syntax.SimpleDecl) ir.Expr {
	home := c.scope.owner()
	if home.kind == classScope {
		c.embed(home.class, inner, d)
		return nil
	}
	name := &syntax.Name{At: d.At, Part: &syntax.Part{Ident: "(anonymous union)"}}
	init := c.declareVariable(&syntax.Declarator{At: d.At, Name: name, Type: d.Base, Specs: d.Specs}, syntax.Public)
	union := home.names[name.Ident].(*variable)
	delete(home.names, name.Ident)
	for _, f := range inner.namedFields() {
		c.introduce(home, f.name, unionMember{union, f}, f.span)
	}
	return init
}
