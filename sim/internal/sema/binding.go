package sema

import (
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// alias makes a local that stands for an object, and gives the code that binds it.
func (c *checker) alias(name string, object operand, span source.Span) (*variable, ir.Expr) {
	v := c.newLocal(name, referenceTo(object.t), span)
	v.declared = object.declared
	c.body.block.locals = append(c.body.block.locals, v.local)
	if object.is(types.Function) {
		return v, assign(v.storage(span), object.x)
	}
	return v, assign(v.storage(span), addressOf(object.x))
}

// bindParts declares the names of "auto [a, b]", for the parts of the variable that holds the whole.
func (c *checker) bindParts(whole *variable, names []*syntax.Name) ir.Expr {
	if names == nil {
		return nil
	}
	object := c.use(whole, whole.span)
	count, part := c.partsOf(object, whole.t.Kind != types.Reference)
	if count != int64(len(names)) {
		panic(c.errorf(whole.span, "%s has %s, but %d names are given for them", object.t.Plain(), amount.Of(int(count), "part"), len(names)))
	}
	var steps []ir.Expr
	for i, name := range names {
		op := part(int64(i))
		if op.bitField() != nil {
			panic(c.unsupported(name.Span, "a structured binding to a bit field"))
		}
		if op.category == prvalue {
			op = objectAt(c.extendLifetime(op))
		}
		if op.declared == nil {
			op.declared = op.t
		}
		v, bind := c.alias(name.Ident, op, name.Span)
		c.introduce(c.scope, v.name, v, v.span)
		steps = append(steps, bind)
	}
	return effects(whole.span, steps...)
}

// copiedArray is for "auto [a, b] = array", where the names are given to a copy, though auto deduces a pointer.
func (c *checker) copiedArray(deduced *types.Type, array *operand) *types.Type {
	if deduced.IsReference() {
		return deduced
	}
	whole := *array
	if whole.category != prvalue {
		*array = operand{t: whole.t, span: whole.span, build: func(dst ir.Expr) ir.Expr { return c.copyWhole(dst, dst.Type(), whole) }}
	}
	return &types.Type{Kind: types.RvalueReference, Elem: whole.t.Qualified(deduced.Quals)}
}

// partsOf takes apart an array, a tuple or a plain struct. If the object is owned, a tuple's parts may move.
func (c *checker) partsOf(object operand, owned bool) (count int64, part func(i int64) operand) {
	span, cl := object.span, c.classOf(object.t)
	switch {
	case object.is(types.Array):
		return object.t.Len, func(i int64) operand { return objectAt(elementOf(object.x, i)) }
	case cl == nil:
		panic(c.errorf(span, "%s has no parts to give names to", object.t.Plain()))
	}
	if count, ok := c.tupleSize(cl.t, span); ok {
		if owned {
			object = object.moved()
		}
		return count, func(i int64) operand {
			index := []entity{constant{x: integer(sizeType, i, span)}}
			return c.callMemberOrFree("get", index, object, span)
		}
	}
	for len(cl.fields) == 0 && len(cl.bases) == 1 {
		cl = cl.bases[0].class
	}
	return int64(len(cl.fields)), func(i int64) operand {
		op := c.selectField(object, cl.fields[i], span)
		op.declared = op.declared.Qualified(object.t.Quals)
		return op
	}
}

// tupleSize is std::tuple_size<t>::value, if there is one.
func (c *checker) tupleSize(t *types.Type, span source.Span) (int64, bool) {
	tmpl, ok := c.inStd("tuple_size").(*template)
	if !ok {
		return 0, false
	}
	size := c.classOf(c.instantiate(tmpl, []entity{t}, span).(*types.Type))
	value := size.scope.member("value", anything)
	if value == nil {
		return 0, false
	}
	return int64(c.mustEvaluate(c.value(c.named(value, &syntax.Name{At: syntax.At{Span: span}})).x, "the size of a tuple").Bits), true
}

// callMemberOrFree calls object.name() or else name(object), as range-for and structured bindings do.
func (c *checker) callMemberOrFree(name string, explicit []entity, object operand, span source.Span) operand {
	if members, ok := c.classOf(object.t).scope.own(name, anything).(*overloads); ok {
		return c.callOverloads(&callee{ident: name, functions: members.list, explicit: explicit, object: &object}, nil, span)
	}
	if free, ok := c.associated(nil, name, []operand{object}).(*overloads); ok {
		return c.callOverloads(&callee{ident: name, functions: free.list, explicit: explicit}, []operand{object}, span)
	}
	panic(c.errorf(span, "this needs %s(), which %s does not have", name, object))
}
