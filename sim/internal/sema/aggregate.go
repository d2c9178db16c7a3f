package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (i item) designated() bool { return i.field != "" || i.index != nil }

// filler hands out the items of one braced list. Inner arrays and structs may
// take several of them each, since C lets their own braces be left out.
type filler struct {
	c     *checker
	items []item
	span  source.Span
	steps []ir.Expr
	// gaps is set when some bytes are given no value, and so must be cleared first.
	gaps bool
	// length is how many elements the outermost array was given.
	length int64
}

// aggregateInit fills an array, or a class with no constructors, from a braced list.
func (c *checker) aggregateInit(dst ir.Expr, t *types.Type, braces operand) ir.Expr {
	f := c.fill(dst, t, braces)
	if f.gaps {
		f.steps = slices.Insert(f.steps, 0, c.clear(dst, braces.span))
	}
	return effects(braces.span, f.steps...)
}

func (c *checker) fill(dst ir.Expr, t *types.Type, braces operand) *filler {
	if t.Kind != types.Array && t.Kind != types.Class {
		panic(c.mismatch(braces, t, ""))
	}
	f := &filler{c: c, items: slices.Clone(braces.list.items), span: braces.span}
	if c.inC(braces.span) {
		f.items = c.inDeclaredOrder(f.items, t)
	}
	if f.aggregate(dst, t, true); len(f.items) > 0 {
		panic(c.errorf(f.items[0].span, "there are more values here than %s holds", t.Plain()))
	}
	return f
}

// sizeFromInitializer completes the type of "int a[] = {1, 2, 3}".
func (c *checker) sizeFromInitializer(t *types.Type, init *initializer) *types.Type {
	if len(init.args) != 1 {
		return t
	}
	op := init.args[0]
	if op.list != nil && len(op.list.items) == 1 && spells(op.list.items[0].operand, t) {
		op = op.list.items[0].operand
	}
	switch {
	case spells(op, t):
		return types.ArrayOf(t.Elem, op.t.Len)
	case op.list == nil:
		panic(c.errorf(op.span, "an array takes its first values from a list in braces, not from %s", op))
	}
	var length int64
	c.rehearse(func() { length = c.fill(temporary(t, op.span), t, op).length })
	return c.sizedArray(t.Elem, length, op.span)
}

// aggregate fills an array or a struct. Without braces of its own, it stops at the next designator.
func (f *filler) aggregate(dst ir.Expr, t *types.Type, braced bool) {
	more := func() bool { return len(f.items) > 0 && (braced || !f.items[0].designated()) }
	if t.Kind == types.Array {
		f.array(dst, t, more)
	} else {
		f.c.requireComplete(t, f.span)
		f.class(dst, f.c.classOf(t), more)
	}
}

func (f *filler) array(dst ir.Expr, t *types.Type, more func() bool) {
	var next int64
	for ; more() && (t.Len == types.Unsized || next < t.Len); next++ {
		first := &f.items[0]
		if first.field != "" {
			panic(f.c.errorf(first.span, "an array has no member '%s'", first.field))
		}
		if first.index != nil && f.c.inC(first.span) && int64(first.index.Bits) > next {
			if next, f.gaps = int64(first.index.Bits), true; t.Len != types.Unsized && next >= t.Len {
				panic(f.c.errorf(first.span, "%s has no element %d", t, next))
			}
		}
		if first.index != nil && int64(first.index.Bits) != next {
			panic(f.c.errorf(first.span, "C++ takes the elements of an array in order, with none left out").help("write every element, or assign them afterwards"))
		}
		first.index = nil
		f.part(elementOf(dst, next), t.Elem)
	}
	if f.length = next; next == t.Len || isUnsized(t) {
		return
	}
	f.gaps = true
	rest := binary(ir.Sub, lengthOf(t, f.span), integer(sizeType, next, f.span), f.span)
	f.steps = append(f.steps, eachElement(addressOf(elementOf(dst, next)), rest, false, func(element ir.Expr) ir.Expr {
		return f.c.defaultInit(element, t.Elem, f.span)
	}))
}

func (f *filler) class(dst ir.Expr, cl *class, more func() bool) {
	for _, b := range cl.bases {
		if place := fieldOf(dst, b.field, f.span); more() && !f.items[0].designated() {
			f.part(place, b.class.t)
		} else {
			f.omitted(f.c.defaultInit(place, b.class.t, f.span))
		}
	}
	union, chosen := cl.t.Record.Union, false
	f.gaps = f.gaps || union
	for _, member := range cl.fields {
		place := fieldOf(dst, member.path[0], f.span)
		switch {
		case member.isPadding(), chosen:
		case more() && f.comesNext(cl, member):
			f.gaps = f.gaps || member.width > 0
			f.part(place, member.t)
			chosen = union
		case !union || member.init != nil && !more():
			f.omitted(f.c.fieldDefault(member, dst, place))
		}
	}
	if more() && f.items[0].field != "" {
		name := f.items[0].field
		if cl.scope.names[name] == nil {
			panic(f.c.unknown(cl.scope, name, f.items[0].span))
		}
		panic(f.c.errorf(f.items[0].span, "'.%s' is out of order: C++ takes the members in the order that %s declares them", name, cl.t))
	}
}

// comesNext reports whether the next item is meant for a member, and if so uses up its designator.
func (f *filler) comesNext(cl *class, member *field) bool {
	first := &f.items[0]
	if first.field == "" {
		return true
	}
	named, ok := cl.scope.names[first.field].(*field)
	if !ok || named.path[0] != member.path[0] {
		return false
	}
	if len(named.path) > 1 { // it is inside an anonymous member, which takes all that name its fields
		n := 1
		for inner := f.c.classOf(member.t); n < len(f.items) && inner.scope.names[f.items[n].field] != nil; {
			n++
		}
		f.items[n-1] = item{operand: operand{list: &list{slices.Clone(f.items[:n])}, span: first.span}}
		f.items = f.items[n-1:]
	}
	f.items[0].field = ""
	return true
}

func (f *filler) omitted(init ir.Expr) {
	f.gaps, f.steps = true, append(f.steps, init)
}

// part fills one element or member from the next item, or from several.
func (f *filler) part(dst ir.Expr, t *types.Type) {
	c, op := f.c, f.items[0].operand
	if isUnsized(t) {
		panic(c.unsupported(op.span, "giving values to a flexible array member"))
	}
	if cl := c.classOf(t); op.list == nil && !spells(op, t) && (t.Kind == types.Array || cl != nil && cl.aggregate) {
		if _, whole := c.match(op, t, userToo); !whole {
			before := len(f.items)
			if f.aggregate(dst, t, false); len(f.items) == before {
				panic(c.mismatch(op, t, ""))
			}
			return
		}
	}
	c.checkNarrowing(op, t)
	f.items = f.items[1:]
	if t.IsReference() {
		f.steps = append(f.steps, assign(dst, c.bind(op, t, "", c.keeperFor(dst))))
	} else {
		f.steps = append(f.steps, c.copyInit(dst, t, op))
	}
}
