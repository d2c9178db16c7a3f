package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// resolve finds what a name stands for. A class, alias or variable template
// with arguments gives its instance.
func (c *checker) resolve(name *syntax.Name, want wanted) entity {
	return c.resolvePart(c.qualifier(name), name.Part, want)
}

// qualifier is the scope that stands before a name's last "::", or nil.
func (c *checker) qualifier(name *syntax.Name) (within *scope) {
	if name.Global {
		within = c.scope.root()
	}
	for _, part := range name.Qualifier {
		within = c.membersOf(c.resolvePart(within, part, onlyTypes), part)
	}
	return within
}

func (c *checker) membersOf(e entity, part *syntax.Part) *scope {
	switch e := e.(type) {
	case *scope:
		return e
	case *types.Type:
		if e.Kind == types.Enumeration {
			return c.enums[e.Enum]
		}
		if cl := c.classOf(e); cl != nil {
			if !cl.open {
				c.requireComplete(e, part.IdentSpan)
			}
			return cl.scope
		}
	case *template:
		panic(c.errorf(part.IdentSpan, "%s is a template, so it needs its arguments before '::'", e.ident).
			help("to define a member, write template <class T> before it, and %s<T>::", e.ident))
	}
	panic(c.errorf(part.IdentSpan, "'%s' is not a class or a namespace, so '::' cannot follow it", excerpt(part.IdentSpan)))
}

// find looks one part up, in a scope or else from where the checker stands. It may find nothing.
func (c *checker) find(within *scope, ident string, want wanted) (found entity) {
	if within != nil {
		found = within.member(ident, want)
	} else {
		found = c.scope.lookup(ident, want)
	}
	if _, failed := found.(poisoned); failed {
		panic(&mistake{})
	}
	return found
}

func (c *checker) resolvePart(within *scope, part *syntax.Part, want wanted) entity {
	if part.Ident == "" {
		return c.typeOf(part.Type)
	}
	found := c.find(within, part.Ident, want)
	if found == nil {
		if found = c.find(within, part.Ident, anything); found == nil {
			panic(c.unknown(within, part.Ident, part.IdentSpan))
		}
	}
	if items, ok := found.(pack); ok {
		found = c.packItem(items, part.IdentSpan)
	}
	if _, isFunction := found.(*overloads); isFunction || part.Args == nil {
		return found
	}
	tmpl := c.asTemplate(found)
	if tmpl == nil {
		panic(c.errorf(part.IdentSpan, "'%s' is not a template, so it takes no <...>", part.Ident))
	}
	return c.instantiate(tmpl, c.templateArgs(part.Args), part.IdentSpan)
}

// asTemplate allows for the name of a class template inside itself, which stands for both.
func (c *checker) asTemplate(e entity) *template {
	switch e := e.(type) {
	case *template:
		return e
	case *types.Type:
		if e.Kind == types.Class {
			return c.classes[e.Record].template
		}
	}
	return nil
}

// associated adds the functions called name that live beside the types of the arguments.
func (c *checker) associated(found entity, name string, args []operand) entity {
	var add func(t *types.Type, depth int)
	add = func(t *types.Type, depth int) {
		for t.Elem != nil {
			t = t.Elem
		}
		var home *scope
		switch t.Kind {
		case types.Enumeration:
			home = c.enums[t.Enum]
		case types.Class:
			cl := c.classes[t.Record]
			home = cl.scope
			for _, base := range cl.bases {
				add(base.class.t, depth)
			}
			for _, arg := range flattened(cl.args) {
				if inner, ok := arg.(*types.Type); ok && depth < 2 {
					add(inner, depth+1)
				}
			}
		default:
			return
		}
		if functions, ok := home.namespace().member(name, anything).(*overloads); ok {
			found = merged(found, functions)
		}
	}
	for _, arg := range args {
		if arg.t != nil {
			add(arg.t, 0)
		}
	}
	return found
}

// declarers lists, once for each path, the nearest bases of a class that declare a name.
func (cl *class) declarers(name string) (homes []*class) {
	for _, b := range cl.bases {
		if b.class.scope.declared(name, anything) != nil {
			homes = append(homes, b.class)
		} else {
			homes = append(homes, b.class.declarers(name)...)
		}
	}
	return homes
}

// refuseAmbiguity is for the learner's use of a member that an object has from two of its bases.
func (c *checker) refuseAmbiguity(cl *class, name *syntax.Name) {
	if cl.basePaths < 2 || !name.Span.Visible() || name.Qualified() || name.Ident == syntax.Conversion || cl.scope.declared(name.Ident, anything) != nil {
		return
	}
	found, home := cl.fromBases(name.Ident, anything)
	functions, _ := found.(*overloads)
	_, perObject := found.(*field)
	perObject = perObject || functions != nil && !slices.ContainsFunc(functions.list, func(f *function) bool { return !f.hasThis() })
	copies := 0
	for _, other := range cl.declarers(name.Ident) {
		copies += oneIf(other == home)
		switch {
		case !home.span.Visible() || !other.span.Visible():
		case !home.derivesFrom(other):
			panic(c.errorf(name.Span, "%s has '%s' from both %s and %s", cl.t, name.Ident, home.t, other.t).
				help("say which is meant: %s::%s", home.ident, name.Ident))
		case copies > 1 && perObject && cl.virtualBases == nil:
			panic(c.errorf(name.Span, "%s holds more than one %s, and each has its own '%s'", cl.t, home.t, name.Ident).
				help("to share one, derive from it with virtual: virtual public %s", home.ident))
		}
	}
}
