package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/consteval"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// These functions make IR nodes, and fold constants as they go. Where an
// expression is wanted only for its effects, nil means that there are none.

func at(t *types.Type, span source.Span) ir.Node { return ir.Node{T: t, Span: span} }

func integer(t *types.Type, n int64, span source.Span) ir.Expr {
	return &ir.Const{Node: at(t, span), Bits: uint64(n)}
}

// constantAt is a known value where it is used.
func constantAt(known *ir.Const, span source.Span) ir.Expr {
	return &ir.Const{Node: at(known.T, span), Bits: known.Bits}
}

func truth(b bool, span source.Span) ir.Expr {
	if b {
		return integer(boolType, 1, span)
	}
	return integer(boolType, 0, span)
}

func localRef(local *ir.Local, span source.Span) ir.Expr {
	return &ir.LocalRef{Node: at(local.Type, span), Local: local}
}

func globalRef(global *ir.Global, span source.Span) ir.Expr {
	return &ir.GlobalRef{Node: at(global.Type, span), Global: global}
}

func temporary(t *types.Type, span source.Span) ir.Expr {
	return localRef(&ir.Local{Type: t.Plain(), Align: t.Align(), Span: span}, span)
}

func present(list []ir.Expr) []ir.Expr {
	return slices.DeleteFunc(slices.Clone(list), func(x ir.Expr) bool { return x == nil })
}

// effects evaluates each of a list and gives nothing.
func effects(span source.Span, list ...ir.Expr) ir.Expr {
	switch list = present(list); {
	case len(list) == 0:
		return nil
	case len(list) == 1 && list[0].Type().Kind == types.Void:
		return list[0]
	default:
		return &ir.Seq{Node: at(voidType, span), List: list}
	}
}

// nothing is for where the IR needs a void expression, even if x is nil.
func nothing(x ir.Expr, span source.Span) ir.Expr {
	if x == nil {
		x = integer(intType, 0, span)
	}
	return cast(x, voidType)
}

// after is the value x, evaluated after first.
func after(first, x ir.Expr) ir.Expr {
	if first == nil {
		return x
	}
	return &ir.Seq{Node: at(x.Type(), x.Where()), List: []ir.Expr{first, x}}
}

// placeAfter is a place that evaluates first before it is used.
func placeAfter(first, place ir.Expr) ir.Expr {
	if first == nil {
		return place
	}
	if member, ok := place.(*ir.Member); ok { // a bit field has no address
		return &ir.Member{Node: member.Node, Base: placeAfter(first, member.Base), Field: member.Field}
	}
	return &ir.Deref{Node: at(place.Type(), place.Where()), Ptr: after(first, addressOf(place))}
}

// hoist undoes placeAfter, so that a variable need not have its address taken.
func hoist(place ir.Expr) (first, rest ir.Expr) {
	switch p := place.(type) {
	case *ir.Member:
		if first, base := hoist(p.Base); first != nil {
			return first, &ir.Member{Node: p.Node, Base: base, Field: p.Field}
		}
	case *ir.Deref:
		if seq, ok := p.Ptr.(*ir.Seq); ok && len(seq.List) == 2 {
			inner, rest := hoist(deref(seq.List[1], p.Span))
			return effects(p.Span, seq.List[0], inner), rest
		}
	}
	return nil, place
}

func addressOf(place ir.Expr) ir.Expr {
	t := types.PointerTo(place.Type())
	if d, ok := place.(*ir.Deref); ok {
		return cast(d.Ptr, t)
	}
	return &ir.Addr{Node: at(t, place.Where()), Place: place}
}

// firstElement is the pointer that an array decays to.
func firstElement(array ir.Expr) ir.Expr {
	return &ir.Addr{Node: at(types.PointerTo(array.Type().Elem), array.Where()), Place: array}
}

func deref(ptr ir.Expr, span source.Span) ir.Expr {
	if addr, ok := ptr.(*ir.Addr); ok && types.Same(addr.Place.Type(), addr.T.Elem) {
		return addr.Place
	}
	return &ir.Deref{Node: at(ptr.Type().Elem, span), Ptr: ptr}
}

// reinterpret is the object of type t that starts where place does.
func reinterpret(place ir.Expr, t *types.Type) ir.Expr {
	return deref(cast(addressOf(place), types.PointerTo(t)), place.Where())
}

func fieldOf(base ir.Expr, f *types.Field, span source.Span) ir.Expr {
	return &ir.Member{Node: at(f.Type.Qualified(base.Type().Qualifiers()), span), Base: base, Field: f}
}

func elementOf(array ir.Expr, i int64) ir.Expr {
	return elementAt(firstElement(array), integer(longType, i, array.Where()))
}

// offset is ptr + sign*index, counted in elements.
func offset(ptr, index ir.Expr, sign int64, span source.Span) ir.Expr {
	t := ptr.Type()
	scale := t.Elem.Size()
	if isVariable(t.Elem) {
		index, scale = binary(ir.Mul, cast(index, longType), cast(sizeOf(t.Elem, span), longType), span), 1
	}
	return &ir.Offset{Node: at(t, span), Ptr: ptr, Index: index, Scale: sign * scale}
}

// shift moves a pointer by some bytes and gives it a new type.
func shift(ptr ir.Expr, bytes int64, to *types.Type) ir.Expr {
	if bytes == 0 {
		return cast(ptr, to)
	}
	span := ptr.Where()
	return cast(offset(cast(ptr, charPtr), integer(longType, bytes, span), 1, span), to)
}

func load(place ir.Expr) ir.Expr {
	first, place := hoist(place)
	return after(first, &ir.Load{Node: at(place.Type().Plain(), place.Where()), Place: place})
}

func assign(place, value ir.Expr) ir.Expr {
	return &ir.Assign{Node: at(place.Type().Plain(), place.Where()), Place: place, Value: value}
}

func copyBytes(to, from ir.Expr) ir.Expr {
	first, from := hoist(from)
	return effects(to.Where(), first, &ir.Copy{Node: at(voidType, to.Where()), From: from, To: to})
}

func zero(place ir.Expr) ir.Expr {
	if t := place.Type(); t.IsScalar() {
		return assign(place, integer(t.Plain(), 0, place.Where()))
	}
	return &ir.Zero{Node: at(voidType, place.Where()), Place: place}
}

// spill evaluates x once, by the first result, so that the second can stand for it many times.
func spill(x ir.Expr) (first, value ir.Expr) {
	if _, ok := x.(*ir.Const); ok {
		return nil, x
	}
	held := temporary(x.Type(), x.Where())
	return assign(held, x), load(held)
}

// pin is spill for a place.
func pin(place ir.Expr) (first, pinned ir.Expr) {
	switch p := place.(type) {
	case *ir.Member:
		first, base := pin(p.Base)
		return first, &ir.Member{Node: p.Node, Base: base, Field: p.Field}
	case *ir.Deref:
		first, ptr := spill(p.Ptr)
		return first, &ir.Deref{Node: p.Node, Ptr: ptr}
	default:
		return nil, place
	}
}

// settle is pin for a place that may come from placeAfter.
func settle(place ir.Expr, span source.Span) (first, settled ir.Expr) {
	setup, place := hoist(place)
	pinning, place := pin(place)
	return effects(span, setup, pinning), place
}

// cast converts a scalar, or drops any value if t is void.
func cast(x ir.Expr, t *types.Type) ir.Expr {
	if t = t.Plain(); types.Same(x.Type(), t) {
		return x
	}
	if known, ok := x.(*ir.Const); ok && t.Kind != types.Void {
		return &ir.Const{Node: at(t, x.Where()), Bits: consteval.Convert(known.T, t, known.Bits)}
	}
	return &ir.Convert{Node: at(t, x.Where()), X: x}
}

func unary(op ir.Op, x ir.Expr, span source.Span) ir.Expr {
	if known, ok := x.(*ir.Const); ok {
		return &ir.Const{Node: at(known.T, span), Bits: consteval.Unary(op, known.T.Rep(), known.Bits)}
	}
	return &ir.Unary{Node: at(x.Type(), span), Op: op, X: x}
}

func binary(op ir.Op, x, y ir.Expr, span source.Span) ir.Expr {
	result := at(x.Type(), span)
	if op >= ir.Eq {
		result.T = boolType
	}
	a, ok := x.(*ir.Const)
	if b, both := y.(*ir.Const); ok && both {
		if bits, defined := consteval.Binary(op, a.T.Rep(), a.Bits, b.Bits); defined {
			return &ir.Const{Node: result, Bits: bits}
		}
	}
	return &ir.Binary{Node: result, Op: op, X: x, Y: y}
}

func logical(or bool, x, y ir.Expr, span source.Span) ir.Expr {
	if known, ok := x.(*ir.Const); ok {
		if (known.Bits != 0) == or {
			return truth(or, span)
		}
		return y
	}
	return &ir.Logical{Node: at(boolType, span), Or: or, X: x, Y: y}
}

func choose(cond, then, otherwise ir.Expr, span source.Span) ir.Expr {
	known, ok := cond.(*ir.Const)
	switch {
	case !ok:
		return &ir.Choose{Node: at(then.Type(), span), Cond: cond, Then: then, Else: otherwise}
	case known.Bits != 0:
		return then
	default:
		return otherwise
	}
}

// when evaluates x only if cond holds.
func when(cond, x ir.Expr) ir.Expr {
	span := cond.Where()
	return choose(cond, nothing(x, span), nothing(nil, span), span)
}

// eachElement does something to count elements from the pointer start, which must be pure.
func eachElement(start, count ir.Expr, backwards bool, action func(element ir.Expr) ir.Expr) ir.Expr {
	return eachIndex(count, backwards, func(index ir.Expr) ir.Expr { return action(elementAt(start, index)) })
}

func elementAt(start, index ir.Expr) ir.Expr {
	return deref(offset(start, index, 1, start.Where()), start.Where())
}

func eachIndex(count ir.Expr, backwards bool, action func(index ir.Expr) ir.Expr) ir.Expr {
	span := count.Where()
	i, one := temporary(sizeType, span), integer(sizeType, 1, span)
	index := load(i)
	if backwards {
		index = binary(ir.Sub, binary(ir.Sub, count, one, span), index, span)
	}
	body := action(index)
	if body == nil {
		return nil
	}
	return effects(span, zero(i), &ir.Run{Node: at(voidType, span), Body: &ir.Loop{
		Cond: binary(ir.Lt, load(i), count, span),
		Body: &ir.Do{X: body},
		Post: &ir.Do{X: assign(i, binary(ir.Add, load(i), one, span))},
	}})
}

// pure reports whether evaluating x changes nothing.
func pure(x ir.Expr) bool {
	switch x.(type) {
	case *ir.Assign, *ir.Update, *ir.Copy, *ir.Zero, *ir.Call, *ir.Launch, *ir.Alloca, *ir.Run:
		return false
	default:
		return allPure(ir.Operands(x))
	}
}

func allPure(list []ir.Expr) bool {
	return !slices.ContainsFunc(list, func(x ir.Expr) bool { return !pure(x) })
}
