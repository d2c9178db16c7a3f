package syntax

import (
	"maps"
	"slices"
)

// class is what the grammar needs to know about a name.
type class uint8

const (
	isValue class = 1 << iota
	isType
	isTemplate
	isNamespace
	isKernel
	// isMemberTemplate is only in parser.declared.
	isMemberTemplate
)

type symbol struct {
	class class
	// members is the scope of a namespace or a class. All specialisations of a
	// template share one, which is close enough to tell types from values.
	members *scope
}

type scope struct {
	parent *scope
	names  map[string]symbol
	// uses are base classes and the namespaces of using-directives.
	uses []*scope
	// className is set in the scope of a class, to recognise its constructors.
	className string
	// templateHead marks the scope of a template's parameters; the template
	// itself is declared outside it.
	templateHead bool
	// searched is set until a search ends, as uses may form a cycle, or reach one scope by very many paths.
	searched bool
}

// member finds a name in s and what it uses, but not in the scopes around it.
func (s *scope) member(name string) symbol {
	var marked []*scope
	found := s.search(name, &marked)
	for _, each := range marked {
		each.searched = false
	}
	return found
}

func (s *scope) search(name string, marked *[]*scope) symbol {
	if found, ok := s.names[name]; ok || s.searched || len(s.uses) == 0 {
		return found
	}
	s.searched, *marked = true, append(*marked, s)
	for _, used := range s.uses {
		if found := used.search(name, marked); found.class != 0 {
			return found
		}
	}
	return symbol{}
}

func (s *scope) lookup(name string) symbol {
	for ; s != nil; s = s.parent {
		if found := s.member(name); found.class != 0 {
			return found
		}
	}
	return symbol{}
}

// encloses reports whether inner is s, or lies somewhere inside it.
func (s *scope) encloses(inner *scope) bool {
	for inner != nil && inner != s {
		inner = inner.parent
	}
	return inner != nil
}

// owner is the scope that declarations made in s belong to.
func (s *scope) owner() *scope {
	for s.templateHead {
		s = s.parent
	}
	return s
}

// visible lists the names and keywords that a mistyped name might have meant.
func (s *scope) visible() []string {
	var names []string
	for ; s != nil; s = s.parent {
		names = append(names, slices.Sorted(maps.Keys(s.names))...)
	}
	return append(names, Keywords()...)
}

func (p *parser) enter(s *scope) (leave func()) {
	outer := p.scope
	if s == nil {
		s = &scope{parent: outer}
	}
	p.scope = s
	return func() { p.scope = outer }
}

func (p *parser) declareIn(s *scope, name string, sym symbol) {
	if s.names == nil {
		s.names = map[string]symbol{}
	}
	if p.sharing.declares(s, name, sym) {
		if p.declared[name] |= sym.class; sym.class&isTemplate != 0 && s.className != "" {
			p.declared[name] |= isMemberTemplate
		}
	}
	old := s.names[name]
	if sym.class&old.class&(isValue|isType) != 0 {
		sym.class |= old.class & isTemplate // one overload that is a template is enough
	}
	if sym.members == nil {
		sym.members = old.members
	}
	s.names[name] = sym
}

// declare records a name, which is a template if it follows a template head.
func (p *parser) declare(name string, sym symbol) {
	if p.scope.templateHead {
		sym.class |= isTemplate
	}
	p.declareIn(p.scope.owner(), name, sym)
}

func (s *scope) isTemplateParameter(name string) bool {
	for ; s != nil; s = s.parent {
		if _, ok := s.names[name]; ok {
			return s.templateHead
		}
	}
	return false
}

// membersOf is the scope of the class that a type names, if the parser can tell.
func (p *parser) membersOf(t Type) *scope {
	switch t := t.(type) {
	case *QualifiedType:
		return p.membersOf(t.Elem)
	case *NamedType:
		return p.resolve(t.Name).members
	case *ClassType:
		if t.Name != nil {
			return p.resolve(t.Name).members
		}
		return p.unnamed[t]
	}
	return nil
}

func (p *parser) resolve(name *Name) symbol {
	sym := symbol{members: p.global}
	for i, part := range append(name.Qualifier[:len(name.Qualifier):len(name.Qualifier)], name.Part) {
		switch {
		case i == 0 && !name.Global:
			sym = p.scope.lookup(part.Ident)
		case sym.members == nil:
			return symbol{}
		default:
			sym = sym.members.member(part.Ident)
		}
	}
	return sym
}
