package sema

import (
	endian "encoding/binary"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// descriptor describes a type to a running program, as __type in the support
// header lays it out: two names, then each type that it converts to, with an offset.
func (c *checker) descriptor(t *types.Type) *ir.Global {
	t = t.Plain()
	g := intern(c.onDevice.globals, "typeid "+c.typeSymbol(t))
	if g.Type != nil {
		return g
	}
	*g = ir.Global{Name: "typeid(" + t.String() + ")", Space: ir.Literal, Align: 8, Type: voidType}
	word := func(n int64, to *ir.Global) {
		if to != nil {
			g.Relocs = append(g.Relocs, ir.Reloc{Offset: int64(len(g.Data)), Global: to})
		}
		g.Data = endian.LittleEndian.AppendUint64(g.Data, uint64(n))
	}
	for _, name := range []string{c.mangled(t), t.String()} {
		word(0, c.text(charType, []byte(name), source.Span{}).x.(*ir.GlobalRef).Global)
	}
	c.eachAncestor(t, func(ancestor *types.Type, offset int64) {
		word(0, c.descriptor(ancestor))
		word(offset, nil)
	})
	g.Type = types.ArrayOf(longType, int64(len(g.Data))/8+1)
	return g
}

// eachAncestor visits the types that a catch or a dynamic_cast can see in a t.
func (c *checker) eachAncestor(t *types.Type, visit func(ancestor *types.Type, offset int64)) {
	if cl := c.classOf(t); cl != nil {
		for _, p := range cl.whole().all() {
			visit(p.class.t, p.offset)
		}
		return
	}
	if visit(t, 0); t.Kind != types.Pointer || t.Elem.Kind == types.Function {
		return
	}
	pointer := func(elem *types.Type, offset int64) {
		if offset == 0 {
			visit(types.PointerTo(elem.Qualified(t.Elem.Quals)), 0)
			visit(types.PointerTo(elem.Qualified(types.Const)), 0)
		}
	}
	if pointer(voidType, 0); t.Elem.Kind == types.Class {
		c.eachAncestor(t.Elem, pointer)
	} else {
		pointer(t.Elem, 0)
	}
}

func (c *checker) descriptorOf(t *types.Type, span source.Span) operand {
	return valueOf(cast(addressOf(globalRef(c.descriptor(t), span)), voidPtr))
}

func (c *checker) typeID(x *syntax.TypeID) operand {
	info, ok := c.inStd("type_info").(*types.Type)
	if !ok {
		panic(c.errorf(x.Span, "typeid needs std::type_info").help("add #include <typeinfo>"))
	}
	var t *types.Type
	expr, isExpr := x.X.(syntax.Expr)
	if isExpr {
		t = c.unevaluatedExpr(expr).t
	} else {
		t = withoutReference(c.typeOf(x.X.(syntax.Type)))
	}
	found := c.descriptorOf(t, x.Span).x
	if cl := c.classOf(t); cl != nil && cl.dynamic && isExpr {
		found = tableEntry(addressOf(c.place(c.expr(expr))), typeEntry)
	}
	return objectAt(deref(cast(found, types.PointerTo(info.Qualified(types.Const))), x.Span))
}

func (c *checker) dynamicCast(t *types.Type, op operand, span source.Span) operand {
	op = c.typed(op)
	if t.IsReference() && op.category != prvalue {
		op = valueOf(addressOf(op.x)).spanning(op.span)
	}
	op = c.value(op)
	if t.Kind != types.Pointer && !t.IsReference() || !op.is(types.Pointer) || op.t.Elem.Kind != types.Class || !covers(t.Elem, op.t.Elem) {
		panic(c.errorf(span, "dynamic_cast turns a pointer or a reference to one class into one to another, not %s into %s", op, t))
	}
	from, to := c.classOf(op.t.Elem), c.classOf(t.Elem)
	var result ir.Expr
	switch {
	case to != nil && from.derivesFrom(to):
		result = c.convert(op, stored(t), "")
	case !from.dynamic:
		panic(c.errorf(span, "dynamic_cast needs %s to have a virtual function", from.t).help("give it a virtual destructor"))
	default:
		result = cast(c.callSupport("__dynamic_cast", nil, span, op, c.descriptorOf(t.Elem, span)).x, stored(t))
	}
	if !t.IsReference() {
		return valueOf(result).spanning(span)
	}
	first, held := spill(result)
	fail := c.throwStd("bad_cast", span)
	if fail == nil {
		fail = c.callSupport("__terminate_on_cast", nil, span).x
	}
	return referent(after(effects(span, first, when(unary(ir.Not, cast(held, boolType), span), fail)), held), t, span)
}
