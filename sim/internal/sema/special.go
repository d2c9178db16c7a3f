package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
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

func (c *checker) findTraits(cl *class) {
	cl.aggregate, cl.plainData = true, len(cl.bases) == 0
	for _, ident := range []string{syntax.Constructor, assignment, syntax.Destructor} {
		for _, f := range cl.functions(ident) {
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
			ident: ident, span: cl.span, scope: cl.scope, owner: cl, implicit: true, flags: syntax.Inline,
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
	add(!has[copyConstructor], syntax.Constructor, voidType, copied).deleted = moves
	add(movable, syntax.Constructor, voidType, moved)
	add(!has[copyAssignment], assignment, referenceTo(cl.t), copied).deleted = moves
	add(movable, assignment, referenceTo(cl.t), moved)
	add(!has[destructor], syntax.Destructor, voidType)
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

// subobjects lists the places of the bases and fields of the object at a place.
func subobjects(cl *class, object ir.Expr) (parts []ir.Expr) {
	for _, f := range cl.t.Record.Fields {
		parts = append(parts, fieldOf(object, f, object.Where()))
	}
	return parts
}

// memberwise is the body of an implicit copy or move.
func (c *checker) memberwise(f *function, to, from ir.Expr) ir.Expr {
	role := f.role()
	if f.ident == assignment {
		for _, member := range f.owner.fields {
			if member.t.IsReference() || member.t.Qualifiers()&types.Const != 0 {
				panic(c.errorf(c.blame, "%s cannot be assigned, because its member '%s' cannot", f.owner.t, member.name).
					see(member.span, "declared here"))
			}
		}
	}
	var transfer func(to, from ir.Expr) ir.Expr
	transfer = func(to, from ir.Expr) ir.Expr {
		t, source := to.Type(), objectAt(from)
		if role == moveConstructor || role == moveAssignment {
			source = source.moved()
		}
		switch {
		case t.Kind == types.Array && t.Innermost().IsScalar():
			return copyBytes(to, from)
		case t.Kind == types.Array:
			return eachIndex(lengthOf(t, f.span), false, func(i ir.Expr) ir.Expr {
				return transfer(elementAt(firstElement(to), i), elementAt(firstElement(from), i))
			})
		case f.ident == assignment:
			return c.discard(c.assign(objectAt(to), source, to.Where()))
		default:
			return c.directInit(to, t, []operand{source}, to.Where())
		}
	}
	var steps []ir.Expr
	sources := subobjects(f.owner, from)
	for i, part := range subobjects(f.owner, to) {
		steps = append(steps, transfer(part, sources[i]))
	}
	return effects(f.span, steps...)
}

// destroyParts is what a destructor does after its body.
func (c *checker) destroyParts(cl *class, object ir.Expr) ir.Expr {
	if cl.t.Record.Union {
		return nil
	}
	var steps []ir.Expr
	for _, part := range slices.Backward(subobjects(cl, object)) {
		steps = append(steps, c.destroy(part))
	}
	return effects(object.Where(), steps...)
}

// initialiseParts is what a constructor does before its body.
func (c *checker) initialiseParts(cl *class, object ir.Expr, inits []syntax.MemberInit) {
	written := map[*types.Field]*syntax.MemberInit{}
	for i, init := range inits {
		target := c.initialisedPart(cl, init.Name)
		if target == nil { // it delegates to another constructor
			c.step(init.Name.Span.To(init.Init.Span), func() ir.Expr { return c.initialise(object, cl.t, c.initializer(init.Init)) })
			return
		}
		written[target] = &inits[i]
	}
	part := func(place ir.Expr, t *types.Type, fallback func() ir.Expr) {
		if init := written[place.(*ir.Member).Field]; init != nil {
			span := init.Name.Span.To(init.Init.Span)
			c.step(span, func() ir.Expr { return c.initialise(place, t, c.initializer(init.Init)) })
		} else {
			c.step(source.Span{}, fallback)
		}
	}
	for _, b := range cl.bases {
		place := fieldOf(object, b.field, object.Where())
		part(place, b.class.t, func() ir.Expr { return c.defaultInit(place, b.class.t, object.Where()) })
	}
	var fields func(owner *class, object ir.Expr)
	fields = func(owner *class, object ir.Expr) {
		for _, f := range owner.fields {
			place := fieldOf(object, f.path[0], f.span)
			switch {
			case f.isPadding():
			case f.name == "":
				fields(c.classOf(f.t), place)
			case owner.t.Record.Union && written[f.path[0]] == nil && (f.init == nil || writesAny(owner, written)):
			default:
				part(place, f.t, func() ir.Expr { return c.fieldDefault(f, object, place) })
			}
		}
	}
	fields(cl, object)
}

func writesAny(cl *class, written map[*types.Field]*syntax.MemberInit) bool {
	return slices.ContainsFunc(cl.fields, func(f *field) bool { return written[f.path[0]] != nil })
}

// initialisedPart finds the field or base that a constructor's list names, or nil for the class itself.
func (c *checker) initialisedPart(cl *class, name *syntax.Name) *types.Field {
	if f, ok := cl.scope.names[name.Ident].(*field); ok && !name.Qualified() {
		return f.path[len(f.path)-1]
	}
	if t, ok := c.resolve(name, onlyTypes).(*types.Type); ok {
		if t.Record == cl.t.Record {
			return nil
		}
		for _, b := range cl.bases {
			if t.Record == b.class.t.Record {
				return b.field
			}
		}
	}
	panic(c.errorf(name.Span, "'%s' is not a member or a direct base of %s", excerpt(name.Span), cl.t))
}

// fieldDefault gives a field the value written beside its declaration, if there is one.
func (c *checker) fieldDefault(f *field, object, place ir.Expr) ir.Expr {
	if f.init == nil {
		return c.defaultInit(place, f.t, c.blame)
	}
	defer c.enter(f.owner.scope)()
	c.deepen(f.span)
	outer := c.body.this
	defer func() { c.body.this = outer }()
	c.body.this = addressOf(object)
	return c.initialise(place, f.t, c.initializer(f.init))
}
