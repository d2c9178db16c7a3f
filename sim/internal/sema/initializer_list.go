package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const initializerList = "initializer_list"

// listElement is E if t is std::initializer_list<E> or a reference to one, and else nil.
func (c *checker) listElement(t *types.Type) *types.Type {
	if t = withoutReference(t); t.Kind != types.Class {
		return nil
	}
	cl := c.classes[t.Record]
	if cl.template == nil || cl.template.ident != initializerList || cl.template.prefix != "std::" {
		return nil
	}
	return cl.args[0].(*types.Type)
}

// listOf is the type that auto gives a list in braces.
func (c *checker) listOf(braces operand) *types.Type {
	tmpl, ok := c.inStd(initializerList).(*template)
	if !ok {
		panic(c.errorf(braces.span, "a list in braces needs std::initializer_list here").help("add #include <initializer_list>"))
	}
	items := braces.list.items
	if len(items) == 0 || slices.ContainsFunc(items, func(i item) bool { return i.t == nil || !types.Same(decayed(i.t), decayed(items[0].t)) }) {
		panic(c.errorf(braces.span, "'auto' needs all the values in braces to have one type"))
	}
	return c.instantiate(tmpl, []entity{decayed(items[0].t)}, braces.span).(*types.Type)
}

// matchElements is the worst conversion that any item of a list needs.
func (c *checker) matchElements(braces operand, elem *types.Type) (worst conversion, ok bool) {
	for _, item := range braces.list.items {
		conv, ok := c.match(item.operand, elem, userToo)
		if !ok || item.designated() {
			return conv, false
		}
		worst.rank = max(worst.rank, conv.rank)
	}
	return worst, true
}

// fillList points an initializer_list at an array of the items, which lasts as long as the list does.
func (c *checker) fillList(dst ir.Expr, elem *types.Type, braces operand) ir.Expr {
	span, count := braces.span, int64(len(braces.list.items))
	if c.requireComplete(dst.Type(), span); count == 0 {
		return zero(dst)
	}
	array := c.keeperFor(dst)(operand{t: types.ArrayOf(elem, count), span: span, build: func(array ir.Expr) ir.Expr {
		var steps []ir.Expr
		for i, item := range braces.list.items {
			steps = append(steps, c.copyInit(elementOf(array, int64(i)), elem, item.operand))
		}
		return effects(span, steps...)
	}})
	fields := dst.Type().Record.Fields
	return effects(span,
		assign(fieldOf(dst, fields[0], span), cast(firstElement(array), fields[0].Type)),
		assign(fieldOf(dst, fields[1], span), integer(sizeType, count, span)))
}

// listConstructor is the constructor that takes a whole list as its initializer_list, or nil.
func (c *checker) listConstructor(cl *class, braces operand) *function {
	args := []operand{braces}
	var viable []*candidate
	for _, f := range c.specialMembers(cl, syntax.Constructor) {
		if f.head != nil {
			f = c.deduceCall(f, nil, args)
		}
		if f == nil || len(f.t.Params) == 0 || c.listElement(f.t.Params[0]) == nil {
			continue
		}
		if found := c.consider(f, &callee{}, args, userToo); found != nil {
			viable = append(viable, found)
		}
	}
	best, rival := c.best(viable)
	if best == nil {
		return nil
	}
	c.refuseTie(best, rival, args, braces.span)
	return best.function
}

// items deduces from a list in braces, which fits initializer_list<T> and T (&)[N].
func (d *deduction) items(node syntax.Type, braces operand) bool {
	var elem syntax.Type
	switch n := node.(type) {
	case *syntax.QualifiedType:
		return d.items(n.Elem, braces)
	case *syntax.PointerType:
		return n.Kind == types.Pointer || d.items(n.Elem, braces)
	case *syntax.ArrayType:
		length := constant{x: integer(sizeType, int64(len(braces.list.items)), braces.span)}
		if i := d.parameter(n.Len); i >= 0 && !d.bind(i, length) {
			return false
		}
		elem = n.Elem
	case *syntax.NamedType:
		if n.Name.Ident == initializerList && len(n.Name.Args) == 1 {
			elem, _ = n.Name.Args[0].(syntax.Type)
		}
	}
	return elem == nil || !slices.ContainsFunc(braces.list.items, func(i item) bool { return !d.operand(elem, i.operand) })
}
