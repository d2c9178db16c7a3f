package sema

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// headerBytes is the room before an array from new[] that holds its length, for delete[] to run destructors.
func (c *checker) headerBytes(elem *types.Type) int64 {
	if !c.needsDestroying(elem) {
		return 0
	}
	return max(sizeType.Size(), elem.Align())
}

func storedLength(array ir.Expr) ir.Expr {
	return deref(shift(array, -sizeType.Size(), types.PointerTo(sizeType)), array.Where())
}

// allocator calls operator new or operator delete, preferring the class's own.
func (c *checker) allocator(ident string, t *types.Type, args []operand, span source.Span) ir.Expr {
	if cl := c.classOf(t); cl != nil {
		if own, ok := cl.scope.own(ident, anything).(*overloads); ok {
			set := &callee{ident: ident, functions: own.list}
			if c.considerAll(set, args) == nil && strings.Contains(ident, "delete") { // it wants the size too
				args = append(args, valueOf(sizeOf(t, span)))
			}
			return c.callOverloads(set, args, span).x
		}
	}
	return c.callLibrary(ident, span, args...).x
}

func (c *checker) newExpr(x *syntax.New) operand {
	span, init := x.Span, c.initializer(x.Init)
	c.blameOn(span)
	array, ok := x.Type.(*syntax.ArrayType)
	if ok {
		return c.newArray(x, c.typeOf(array.Elem), c.index(c.expr(array.Len), "the number of elements"), init)
	}
	t := c.initialisedType(x.Type, init)
	if c.requireConcrete(t, span); t.Kind == types.Array {
		return c.newArray(x, t.Elem, lengthOf(t, span), init)
	}
	if t.IsReference() || t.Kind == types.Function {
		panic(c.errorf(span, "new cannot make %s", t))
	}
	args := append([]operand{valueOf(sizeOf(t, span))}, c.exprs(x.Placement)...)
	allocate, ptr := spill(cast(c.allocator("operator new", t, args, span), types.PointerTo(t)))
	build := c.initialise(deref(ptr, span), t, init)
	if t.Kind == types.Class && x.Placement == nil {
		build = onThrow(build, c.allocator("operator delete", t, []operand{valueOf(cast(ptr, voidPtr))}, span))
	}
	return valueOf(after(effects(span, allocate, build), ptr)).spanning(span)
}

func (c *checker) newArray(x *syntax.New, elem *types.Type, length ir.Expr, init *initializer) operand {
	span, header := x.Span, c.headerBytes(elem)
	c.requireComplete(elem, span)
	count, length := spill(cast(length, sizeType))
	bytes := binary(ir.Add, binary(ir.Mul, length, sizeOf(elem, span), span), integer(sizeType, header, span), span)
	args := append([]operand{valueOf(bytes)}, c.exprs(x.Placement)...)
	allocate, ptr := spill(shift(c.allocator("operator new[]", elem, args, span), header, types.PointerTo(elem)))
	steps := []ir.Expr{count, allocate}
	if f := c.body.function; x.Placement == nil && (f == nil || !f.onDevice()) {
		steps = append(steps, when(unary(ir.Not, cast(shift(ptr, -header, voidPtr), boolType), span), c.throwStd("bad_alloc", span)))
	}
	if header > 0 {
		steps = append(steps, assign(storedLength(ptr), length))
	}
	t := &types.Type{Kind: types.Array, Elem: elem, Len: types.Unsized, Length: length}
	if known, ok := length.(*ir.Const); ok && known.Bits <= maxObjectBytes/uint64(max(elem.Size(), 1)) {
		t = types.ArrayOf(elem, int64(known.Bits))
	}
	steps = append(steps, c.initialise(deref(cast(ptr, types.PointerTo(t)), span), t, init))
	return valueOf(after(effects(span, steps...), ptr)).spanning(span)
}

func (c *checker) deleteExpr(x *syntax.Delete) operand {
	span := x.Span
	op := c.value(c.builtinOperand(c.expr(x.X)))
	if c.blameOn(span); !op.is(types.Pointer) || op.t.Elem.Kind == types.Function {
		panic(c.errorf(span, "delete needs a pointer from new, not %s", op))
	}
	elem, ident := op.t.Elem, "operator delete"
	first, ptr := op.x, op.x
	var destroy ir.Expr
	var header int64
	if x.Array {
		ident, header = ident+"[]", c.headerBytes(elem)
	}
	if !c.needsDestroying(elem) {
		return valueOf(c.allocator(ident, elem, []operand{valueOf(cast(ptr, voidPtr)).spanning(op.span)}, span))
	}
	first, ptr = spill(first)
	start := shift(ptr, -header, voidPtr)
	if x.Array {
		read, length := spill(load(storedLength(ptr)))
		destroy = effects(span, read, eachElement(ptr, length, true, c.destroy))
	} else {
		destroy = c.destroyAny(deref(ptr, span))
	}
	if !x.Array && elem.Kind == types.Class && c.classOf(elem).virtualDestructor {
		var find ir.Expr
		find, start = spill(cast(offset(cast(ptr, charPtr), tableEntry(ptr, offsetEntry), -1, span), voidPtr))
		destroy = effects(span, find, destroy)
	}
	free := c.allocator(ident, elem, []operand{valueOf(start)}, span)
	return valueOf(nothing(effects(span, first, when(cast(ptr, boolType), effects(span, destroy, free))), span))
}
