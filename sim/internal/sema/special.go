package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const assignment = "operator="

// role is the job of a special member function.
type role uint8

const (
	ordinary role = iota
	defaultConstructor
	copyConstructor
	moveConstructor
	copyAssignment
	moveAssignment
	destructor
	roles
)

// traits say which of a class's special members have work to do.
type traits struct {
	// declared marks the roles that the class itself declares a function for.
	declared [roles]bool
	// busy marks those that do more than copy bytes or nothing at all.
	busy [roles]bool
	// aggregate classes take their members from a braced list.
	aggregate bool
	// plainData classes are laid out as in C.
	plainData bool
	// supplied is set once the implicit members are declared.
	supplied bool
}

// byBytes reports whether the class can be passed to a function by copying its bytes.
func (t *traits) byBytes() bool {
	return !t.busy[copyConstructor] && !t.busy[moveConstructor] && !t.busy[destructor]
}

func (cl *class) functions(ident string) []*function {
	if found, ok := cl.scope.names[ident].(*overloads); ok {
		return found.list
	}
	return nil
}

func (f *function) role() role {
	switch {
	case f.owner == nil || f.head != nil || f.pattern != nil:
		return ordinary
	case f.ident == syntax.Destructor:
		return destructor
	case f.ident == syntax.Constructor && f.required() == 0:
		return defaultConstructor
	case len(f.t.Params) == 0 || f.required() > 1 || withoutReference(f.t.Params[0]).Record != f.owner.t.Record:
		return ordinary
	}
	moves := f.t.Params[0].Kind == types.RvalueReference
	switch {
	case f.ident == syntax.Constructor && moves:
		return moveConstructor
	case f.ident == syntax.Constructor:
		return copyConstructor
	case f.ident == assignment && moves:
		return moveAssignment
	case f.ident == assignment:
		return copyAssignment
	default:
		return ordinary
	}
}

// copiesByValue reports whether f is a constructor that would have to call itself to get its only argument.
func (f *function) copiesByValue() bool {
	return f.ident == syntax.Constructor && len(f.t.Params) > 0 && f.required() <= 1 && f.t.Params[0].Record == f.owner.t.Record
}

func (c *checker) findTraits(cl *class) {
	cl.aggregate, cl.plainData = !cl.dynamic && cl.inherited == nil, len(cl.bases) == 0 && !cl.dynamic
	cl.busy[defaultConstructor], cl.busy[copyConstructor], cl.busy[copyAssignment] = cl.dynamic, cl.dynamic, cl.dynamic
	cl.busy[destructor] = cl.virtualDestructor
	for _, ident := range []string{syntax.Constructor, assignment, syntax.Destructor} {
		for _, f := range cl.functions(ident) {
			if f.owner != cl {
				continue
			}
			role := f.role()
			cl.declared[role] = true
			if !f.implicit {
				cl.busy[role], cl.plainData = true, cl.plainData && role == ordinary && ident == assignment
				cl.aggregate = cl.aggregate && (ident != syntax.Constructor || f.deleted)
			}
		}
	}
	if len(cl.functions(syntax.Constructor)) > 0 && !cl.declared[defaultConstructor] {
		cl.busy[defaultConstructor] = true
	}
	absorb := func(part *class) {
		cl.plainData = cl.plainData && part.plainData
		for role := range roles {
			cl.busy[role] = cl.busy[role] || part.busy[role]
		}
	}
	for _, b := range cl.bases {
		absorb(b.class)
	}
	for _, f := range cl.fields {
		if part := c.classOf(f.t.Innermost()); part != nil {
			absorb(part)
		}
		if f.init != nil || f.t.IsReference() {
			cl.busy[defaultConstructor], cl.plainData = true, false
		}
		if f.access != syntax.Public {
			cl.aggregate, cl.plainData = false, false
		}
		if f.t.IsReference() || f.t.Qualifiers()&types.Const != 0 {
			cl.busy[copyAssignment] = true // so that it is written out, and fails
		}
	}
	cl.busy[moveConstructor] = cl.busy[moveConstructor] || cl.busy[copyConstructor]
	cl.busy[moveAssignment] = cl.busy[moveAssignment] || cl.busy[copyAssignment]
}

func (c *checker) destructorOf(cl *class) *function {
	found := c.specialMembers(cl, syntax.Destructor)
	if len(found) == 0 { // its declaration had an error
		panic(&mistake{})
	}
	return found[0]
}

// specialMembers lists a class's constructors, assignments or destructor, implicit ones included.
func (c *checker) specialMembers(cl *class, ident string) []*function {
	if !cl.supplied && cl.t.Record.Complete {
		cl.supplied = true
		c.supply(cl)
	}
	return cl.functions(ident)
}

func (c *checker) supply(cl *class) {
	add := func(wanted bool, ident string, result *types.Type, params ...*types.Type) *function {
		f := &function{
			ident: ident, span: cl.span, scope: cl.scope, owner: cl, unit: c.unit, implicit: true, flags: syntax.Inline,
			t: &types.Type{Kind: types.Function, Elem: result, Params: params},
		}
		if wanted {
			cl.scope.set(ident, &overloads{append(slices.Clip(cl.functions(ident)), f)})
		}
		return f
	}
	has := cl.declared
	copied, moved := referenceTo(cl.t.Qualified(types.Const)), &types.Type{Kind: types.RvalueReference, Elem: cl.t}
	moves := has[moveConstructor] || has[moveAssignment]
	movable := !moves && !has[copyConstructor] && !has[copyAssignment] && !has[destructor]
	add(len(cl.functions(syntax.Constructor)) == 0, syntax.Constructor, voidType)
	add(!has[copyConstructor], syntax.Constructor, voidType, copied).deleted = moves || c.partRefuses(cl, syntax.Constructor, copyConstructor)
	add(movable, syntax.Constructor, voidType, moved)
	add(!has[copyAssignment], assignment, referenceTo(cl.t), copied).deleted = moves || c.partRefuses(cl, assignment, copyAssignment)
	add(movable, assignment, referenceTo(cl.t), moved)
	add(!has[destructor], syntax.Destructor, voidType)
	for _, from := range cl.inherited {
		for _, f := range c.specialMembers(from, syntax.Constructor) {
			own := cl.functions(syntax.Constructor)
			hidden := f.t != nil && slices.ContainsFunc(own, func(mine *function) bool { return mine.t != nil && sameParameters(mine.t, f.t) })
			if role := f.role(); !hidden && role != copyConstructor && role != moveConstructor {
				cl.scope.set(syntax.Constructor, &overloads{append(slices.Clip(own), f)})
			}
		}
	}
}

// partRefuses reports whether a base or a member has deleted one of its special members.
func (c *checker) partRefuses(cl *class, ident string, role role) bool {
	return slices.ContainsFunc(cl.t.Record.Fields, func(f *types.Field) bool {
		part := c.classOf(f.Type.Innermost())
		return part != nil && slices.ContainsFunc(c.specialMembers(part, ident), func(f *function) bool { return f.deleted && f.role() == role })
	})
}

// trivial reports whether a call of f can be replaced by copying bytes, or by nothing.
func (f *function) trivial() bool {
	if !f.implicit || f.deleted {
		return false
	}
	cl, role := f.owner, f.role()
	// The padding at the end may hold members of a derived class.
	overlaps := f.ident == assignment && cl.dataSize < cl.t.Size() && !cl.t.Record.Union
	return !cl.busy[role] && !overlaps
}
