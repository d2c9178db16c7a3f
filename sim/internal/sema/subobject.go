package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file builds, copies and destroys the bases and members of an object.

// subobjects lists the places of the bases and fields that a special member function deals with in an object.
// Only in its own object does it know where a virtual base lies.
func (c *checker) subobjects(cl *class, object ir.Expr, own bool) (parts []ir.Expr) {
	bases := cl.bases
	if c.body.building != nil {
		bases = c.body.building.builtBases()
	}
	for _, b := range bases {
		if b.virtual && !own {
			parts = append(parts, c.baseOf(object, b.class, object.Where()))
		} else {
			parts = append(parts, fieldOf(object, b.field, object.Where()))
		}
	}
	return append(parts, c.fieldsOf(object)...)
}

// fieldsOf lists the places of an object's own data members.
func (c *checker) fieldsOf(object ir.Expr) (parts []ir.Expr) {
	cl := c.classOf(object.Type())
	for _, f := range cl.t.Record.Fields {
		if !f.Base && f != cl.vptr {
			parts = append(parts, fieldOf(object, f, object.Where()))
		}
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
	var steps []ir.Expr
	sources := c.subobjects(f.owner, from, false)
	for i, part := range c.subobjects(f.owner, to, f.ident != assignment) {
		value := objectAt(sources[i])
		if role == moveConstructor || role == moveAssignment {
			value = value.moved()
		}
		if f.ident != assignment {
			steps = append(steps, c.copyWhole(part, part.Type(), value))
			continue
		}
		steps = append(steps, elementwise(part, value, func(to ir.Expr, from operand) ir.Expr {
			return c.full(func() ir.Expr { return c.discard(c.assign(objectAt(to), from, to.Where())) })
		}))
	}
	if f.ident != assignment {
		steps = append(steps, c.setTables(c.body.building, to))
	}
	return effects(f.span, steps...)
}

// elementwise transfers a value to a place, and if that is an array, one element at a time.
func elementwise(to ir.Expr, from operand, transfer func(to ir.Expr, from operand) ir.Expr) ir.Expr {
	switch t := to.Type(); {
	case t.Kind != types.Array:
		return transfer(to, from)
	case t.Innermost().IsScalar():
		return copyBytes(to, from.x)
	default:
		return eachIndex(lengthOf(t, from.span), false, func(i ir.Expr) ir.Expr {
			element := objectAt(elementAt(firstElement(from.x), i))
			element.category = from.category
			return elementwise(elementAt(firstElement(to), i), element, transfer)
		})
	}
}

// copyWhole initialises an object from another, even an array.
func (c *checker) copyWhole(dst ir.Expr, t *types.Type, from operand) ir.Expr {
	if t.IsReference() {
		return c.copyInit(dst, t, from)
	}
	return elementwise(dst, from, func(to ir.Expr, from operand) ir.Expr {
		return c.directInit(to, to.Type(), []operand{from}, to.Where())
	})
}

// destroyParts is what a destructor does after its body.
func (c *checker) destroyParts(cl *class, object ir.Expr) ir.Expr {
	if cl.t.Record.Union {
		return nil
	}
	var steps []ir.Expr
	for _, part := range slices.Backward(c.subobjects(cl, object, true)) {
		steps = append(steps, c.destroy(part))
	}
	return effects(object.Where(), steps...)
}

// initialiseParts is what a constructor does before its body.
func (c *checker) initialiseParts(cl *class, object ir.Expr, inits []syntax.MemberInit) {
	written := map[*types.Field]*memberInit{}
	for _, init := range inits {
		c.expandIf(init.Pack, init.Name.Span, func() {
			entry, part := &memberInit{MemberInit: init}, c.initialisedPart(cl, init.Name)
			if written[part] != nil {
				panic(c.errorf(init.Name.Span, "this list gives '%s' a first value twice", excerpt(init.Name.Span)).help("remove one of the two"))
			}
			if written[part] = entry; init.Pack {
				entry.expansion = new(*c.expansion)
			}
		})
	}
	run := func(init *memberInit, place ir.Expr, t *types.Type) {
		defer c.enter(c.scope)()
		c.expansion = init.expansion
		c.step(init.Name.Span.To(init.Init.Span), func() ir.Expr { return c.initialise(place, t, c.initializer(init.Init)) })
	}
	if delegated := written[nil]; delegated != nil {
		run(delegated, object, cl.t)
		c.ifThrown(object) // which is whole from here on
		return
	}
	part := func(place ir.Expr, t *types.Type, fallback func() ir.Expr) {
		if init := written[place.(*ir.Member).Field]; init != nil {
			run(init, place, t)
		} else {
			c.step(source.Span{}, fallback)
		}
		if !cl.t.Record.Union {
			c.ifThrown(place)
			c.emit(nil)
		}
	}
	for _, b := range c.body.building.builtBases() {
		place := fieldOf(object, b.field, object.Where())
		part(place, b.class.t, func() ir.Expr { return c.defaultInit(place, b.class.t, object.Where()) })
	}
	c.step(source.Span{}, func() ir.Expr { return c.setTables(c.body.building, object) })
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

// memberInit is one part's entry in a constructor's list.
type memberInit struct {
	syntax.MemberInit
	expansion *expansion
}

// inheritedInit builds an object by a constructor of a base. Its other parts get their default values.
func (c *checker) inheritedInit(dst ir.Expr, f *function, args []operand, order order, span source.Span) ir.Expr {
	cl := c.classOf(dst.Type())
	if cl.virtualBases != nil {
		panic(c.unsupported(span, "an inherited constructor in a class with virtual bases"))
	}
	var steps []ir.Expr
	for _, b := range cl.bases {
		if place := fieldOf(dst, b.field, span); b.class.derivesFrom(f.owner) {
			steps = append(steps, c.runConstructor(place, f, args, order, span))
		} else {
			steps = append(steps, c.defaultInit(place, b.class.t, span))
		}
	}
	steps = append(steps, c.setTables(cl.whole(), dst))
	for _, member := range cl.fields {
		steps = append(steps, c.fieldDefault(member, dst, fieldOf(dst, member.path[0], span)))
	}
	return effects(span, steps...)
}

func writesAny(cl *class, written map[*types.Field]*memberInit) bool {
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
		for _, b := range slices.Concat(cl.bases, cl.virtualBases) {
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
