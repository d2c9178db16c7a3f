package sema

import (
	"maps"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// entity is what a name stands for: a *variable, *field, *overloads, *types.Type,
// *template, namespace (a *scope), constant, pack, unionMember or poisoned.
// A template's argument is a type, a constant, a template or a pack of them.
type entity any

type (
	overloads struct{ list []*function }

	// constant is an enumerator or a template's value argument.
	constant struct {
		x ir.Expr // a Const or a FuncAddr
		// madeUp marks a stand-in for any value, used to order templates.
		madeUp bool
		// ownType marks the argument for "auto V", of which the type is a part.
		ownType bool
		// prefix qualifies the name of the variable that x points to.
		prefix string
	}

	pack []entity

	// unionMember is a member of an anonymous union outside any class.
	unionMember struct {
		union *variable
		field *field
	}

	// poisoned is a name whose declaration had an error; its uses stay quiet.
	poisoned struct{}
)

type scopeKind uint8

const (
	blockScope scopeKind = iota
	namespaceScope
	classScope
	enumScope
	// bindingScope gives a template's parameters their arguments.
	bindingScope
	// mirrorScope shows a class or namespace to a member that is defined outside it.
	mirrorScope
)

type scope struct {
	kind   scopeKind
	parent *scope
	names  map[string]entity
	// tags are classes and enums, which a variable or function of the same name hides.
	tags map[string]*types.Type
	// typedefs are where the learner declared each other name of a type.
	typedefs map[string]source.Span
	// uses are the namespaces of using-directives, and inline or unnamed namespaces.
	uses   []*scope
	inline bool
	class  *class
	mirror *scope
	// prefix qualifies the names of members, as "geo::Vec::".
	prefix string
	// symbol does so in full, for linking.
	symbol string
	// args are what a binding scope binds.
	args []entity
	// private is set where names cannot be seen from another source file.
	private   bool
	searching bool // using-directives may form a cycle
}

func (s *scope) child(kind scopeKind) *scope {
	return &scope{kind: kind, parent: s, prefix: s.prefix, symbol: s.symbol, private: s.private || kind == blockScope}
}

func (s *scope) set(name string, e entity) {
	if s.names == nil {
		s.names = map[string]entity{}
	}
	s.names[name] = e
}

func (s *scope) setTag(name string, t *types.Type) {
	if s.tags == nil {
		s.tags = map[string]*types.Type{}
	}
	if s.tags[name] = t; s.names[name] == nil {
		s.set(name, t)
	}
}

// owner is the scope that declarations made in s belong to.
func (s *scope) owner() *scope {
	for s.kind == bindingScope || s.kind == mirrorScope {
		s = s.parent
	}
	return s
}

// memberOf is the class whose member is being declared in s, or nil.
func (s *scope) memberOf() *class {
	for s.kind == bindingScope {
		s = s.parent
	}
	return s.class
}

func (s *scope) namespace() *scope {
	for s.kind != namespaceScope {
		s = s.parent
	}
	return s
}

func (s *scope) root() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (s *scope) encloses(inner *scope) bool {
	for inner != nil && inner != s {
		inner = inner.parent
	}
	return inner == s
}

// inside is a scope under s in which the members of home, and of the scopes
// around home, are visible.
func (s *scope) inside(home *scope) *scope {
	if home.encloses(s) {
		return s
	}
	outer := s.inside(home.parent)
	if home.kind == bindingScope {
		return outer
	}
	return &scope{kind: mirrorScope, parent: outer, mirror: home, class: home.class, prefix: home.prefix, symbol: home.symbol, private: home.private}
}

// wanted says which entities a lookup can find.
type wanted bool

const (
	anything  wanted = false
	onlyTypes wanted = true // and namespaces and templates
)

// declared finds a name in s alone.
func (s *scope) declared(name string, want wanted) entity {
	switch found := s.names[name].(type) {
	case nil:
	case *variable, *field, *overloads, constant, unionMember:
		if want == anything {
			return found
		}
		if tag := s.tags[name]; tag != nil {
			return tag
		}
	default:
		return found
	}
	return nil
}

// own finds a name in s and its base classes.
func (s *scope) own(name string, want wanted) entity {
	if s.mirror != nil {
		return s.mirror.member(name, want)
	}
	found := s.declared(name, want)
	if found == nil && s.kind == classScope {
		found, _ = s.class.fromBases(name, want)
	}
	return found
}

// fromBases finds a name in the bases of a class, and the one that declares it. The name in a
// virtual base is hidden by that in a class derived from it, on whichever path that lies.
func (cl *class) fromBases(name string, want wanted) (found entity, home *class) {
	for _, b := range cl.bases {
		next, in := b.class.scope.declared(name, want), b.class
		if next == nil {
			next, in = b.class.fromBases(name, want)
		}
		if next != nil && (found == nil || in.derivesFrom(home)) {
			found, home = next, in
		}
		if found != nil && cl.virtualBases == nil {
			break
		}
	}
	return found, home
}

// member finds the name in "s::name".
func (s *scope) member(name string, want wanted) entity {
	var marked []*scope
	found := s.search(name, want, &marked)
	for _, each := range marked {
		each.searching = false
	}
	return found
}

// search goes through each scope's directives once, however many paths lead there.
func (s *scope) search(name string, want wanted, marked *[]*scope) entity {
	found := s.own(name, want)
	if len(s.uses) == 0 || s.searching {
		return found
	}
	s.searching, *marked = true, append(*marked, s)
	for _, inline := range []bool{true, false} {
		if found != nil && !inline { // a namespace's own names hide those that a directive brings in
			break
		}
		for _, used := range s.uses {
			if (used.inline && used.parent == s) == inline {
				found = merged(found, used.search(name, want, marked))
			}
		}
	}
	return found
}

// lookup finds an unqualified name. What a using-directive brings in appears in
// the namespace that holds both the directive and the namespace used.
func (s *scope) lookup(name string, want wanted) entity {
	var used []*scope
	for ; s != nil; s = s.parent {
		found := s.own(name, want)
		if used = append(used, s.uses...); s.kind == namespaceScope {
			for _, namespace := range used {
				if s.encloses(namespace) {
					found = merged(found, namespace.member(name, want))
				}
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// merged joins two sets of overloads. Of any other two entities it keeps the first.
func merged(a, b entity) entity {
	first, ok := a.(*overloads)
	second, both := b.(*overloads)
	if a == nil {
		return b
	}
	if !ok || !both {
		return a
	}
	all := slices.Clone(first.list)
	for _, f := range second.list {
		if !slices.Contains(all, f) {
			all = append(all, f)
		}
	}
	return &overloads{all}
}

// memberNames lists what a mistyped member might have meant.
func (s *scope) memberNames() []string {
	if s.mirror != nil {
		return s.mirror.memberNames()
	}
	names := slices.Sorted(maps.Keys(s.names))
	if s.kind == classScope {
		for _, base := range s.class.bases {
			names = append(names, base.class.scope.memberNames()...)
		}
	}
	return names
}
