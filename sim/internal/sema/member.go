package sema

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// member is object.name or object->name.
func (c *checker) member(object operand, x *syntax.Member) operand {
	name := x.Name
	if object = c.typed(object); x.Arrow {
		object = c.arrow(object, name)
	}
	if object.exact = name.Qualified(); name.Ident == syntax.Destructor {
		return operand{callee: &callee{ident: syntax.Destructor, object: &object}, span: x.Span}
	}
	cl := c.classOf(object.t)
	if cl == nil {
		m := c.errorf(x.Span, "%s is not a struct, so it has no member '%s'", object, name.Ident)
		switch {
		case object.is(types.Pointer) && object.t.Elem.Kind == types.Class:
			m.help("it is a pointer to one: write %s->%s", excerpt(object.span), name.Ident)
		case object.is(types.Function) && object.t.Elem.Kind == types.Class:
			m = c.errorf(x.Span, "'%s' is a function, so it has no member '%s'", excerpt(object.span), name.Ident).
				help("to call it, write %s(); to declare an object, leave out the empty parentheses: %s;", excerpt(object.span), object.t.Elem.Declare(excerpt(object.span)))
			if f := c.functions[funcOf(object)]; f != nil {
				m.because(f.span, "declared here")
			}
		case slices.Contains([]string{"size", "length", "shape"}, name.Ident):
			m.help("an array or a pointer does not know its length in C++: keep the length in a variable")
		case name.Ident == "append" || name.Ident == "push_back":
			m.help("an array has a fixed size; on the host, a std::vector grows with push_back")
		}
		if v := object.variable; v != nil && v.span.Line() != x.Span.Line() {
			m.see(v.span, "'%s' is declared as %s", v.name, v.t)
		}
		panic(m)
	}
	if !cl.open {
		c.requireComplete(cl.t, x.Span)
	}
	within := cl.scope
	if name.Qualified() {
		leave := c.enter(c.scope.inside(cl.scope))
		within = c.qualifier(name)
		leave()
	}
	if name.Ident == assignment {
		c.specialMembers(cl, assignment)
	}
	c.refuseAmbiguity(cl, name)
	switch found := c.resolvePart(within, name.Part, anything).(type) {
	case *field:
		return c.selectField(object, found, x.Span)
	case *overloads:
		functions := found.list
		if name.Ident == syntax.Conversion {
			to := c.typeOf(name.Type)
			functions = slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return f.t == nil || !types.Same(f.t.Elem, to) })
		}
		return operand{callee: &callee{ident: name.Ident, functions: functions, explicit: c.templateArgs(name.Args), object: &object}, span: x.Span}
	default:
		return then(c.discard(object), c.named(found, name)).spanning(x.Span)
	}
}

// arrow is the object that "->" leads to.
func (c *checker) arrow(op operand, name *syntax.Name) operand {
	for steps := 0; op.is(types.Class); steps++ {
		next, ok := c.overloaded("->", []operand{op}, op.span)
		if !ok || steps > maxInstantiationDepth {
			panic(c.errorf(op.span, "%s is not a pointer, so '->' does not apply", op).help("write %s.%s", excerpt(op.span), name.Ident))
		}
		op = next
	}
	return c.dereference(op, op.span)
}

// selectField is one data member of an object.
func (c *checker) selectField(object operand, f *field, span source.Span) operand {
	if !c.exposes(object.t, f.name) {
		c.checkAccess(f.owner, f.access, f.name, span)
	}
	if v := object.variable; object.isRegister() {
		axis := slices.Index(v.t.Record.Fields, f.path[0])
		return operand{t: uintType, x: &ir.Special{Node: at(uintType, span), Register: *v.register, Axis: axis}, span: span, variable: v}
	}
	place, cleanup := c.placeWithCleanup(object)
	if place = c.baseOf(place, f.owner, span); cleanup != nil {
		object.cleanup = cleanup
	}
	for _, step := range f.path {
		place = fieldOf(place, step, span)
	}
	if f.specs.Has(syntax.Mutable) {
		place.(*ir.Member).T = f.t
	} else { // the place of a temporary has no qualifiers
		place.(*ir.Member).T = place.Type().Qualified(object.t.Quals)
	}
	op := objectAt(place)
	switch {
	case f.t.IsReference():
		op = referent(load(place), referenceTo(f.t.Elem), span)
	case object.category != lvalue:
		op.category, op.cleanup = xvalue, object.cleanup
	}
	op.declared, op.variable = f.t, object.variable
	return op
}

// baseOf is the part of an object that is of the class ancestor.
func (c *checker) baseOf(place ir.Expr, ancestor *class, span source.Span) ir.Expr {
	path, ok := c.classOf(place.Type()).pathTo(ancestor)
	if !ok {
		panic(c.errorf(span, "%s is not a base of %s", ancestor.t, place.Type().Plain()))
	}
	for _, step := range path {
		place = c.stepTo(place, step)
	}
	return place
}

func (c *checker) dereference(op operand, span source.Span) operand {
	ptr := c.value(c.builtinOperand(op))
	switch {
	case !ptr.is(types.Pointer):
		m := c.errorf(span, "%s is not a pointer, so it points to nothing", op)
		if span.Visible() && strings.HasSuffix(span.File.Text[:span.Start], "*") {
			m = c.errorf(span, "** is not a power in C++").help("multiply, as in x * x, or use powf(x, y)")
		}
		panic(m)
	case ptr.t.Elem.Kind == types.Void:
		panic(c.errorf(span, "%s does not say what it points to", op).help("cast it first, as in (float *)%s", excerpt(op.span)))
	}
	result := referent(ptr.x, referenceTo(ptr.t.Elem), span)
	result.variable = ptr.variable
	return result
}

func (c *checker) subscript(x, i operand, span source.Span) operand {
	if op, ok := c.overloaded("[]", []operand{x, i}, span); ok {
		return op
	}
	if x = c.builtinOperand(x); isIntegral(x.t) && (i.is(types.Pointer) || i.is(types.Array)) {
		x, i = i, x
	}
	ptr := c.value(x)
	if !ptr.is(types.Pointer) || ptr.t.Elem.Kind == types.Function {
		panic(c.notIndexable(x, span))
	}
	element := c.advance(ptr, c.index(i, "an index"), 1, span)
	element.variable = ptr.variable
	return c.dereference(element.spanning(x.span), span)
}

// advance is a pointer moved by a number of elements.
func (c *checker) advance(ptr operand, by ir.Expr, sign int64, span source.Span) operand {
	if elem := ptr.t.Elem; elem.Kind != types.Void && elem.Kind != types.Function {
		c.requireComplete(elem, span)
	}
	return valueOf(offset(ptr.x, by, sign, span))
}

func (c *checker) offsetOf(x *syntax.OffsetOf) operand {
	var follow func(path syntax.Expr) operand
	follow = func(path syntax.Expr) operand {
		switch step := path.(type) {
		case nil:
			return objectAt(deref(integer(types.PointerTo(c.typeOf(x.Type)), 0, x.Span), x.Span))
		case *syntax.Member:
			return c.member(follow(step.X), step)
		case *syntax.Index:
			return c.subscript(follow(step.X), c.expr(step.Index), step.Span)
		default:
			panic(c.errorf(x.Span, "offsetof needs a type and the name of a member"))
		}
	}
	distance := cast(c.addressOfOperand(follow(x.Path), x.Span).x, sizeType)
	if known, ok := c.evaluate(distance); ok {
		distance = known
	}
	return valueOf(distance).spanning(x.Span)
}
