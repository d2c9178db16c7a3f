package sema

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// closure is what a lambda's class has beside its fields, which hold the captures.
type closure struct {
	// outer is the function that the lambda is written in, or nil.
	outer    *function
	captures []capture
	// self holds "this", or the object itself after [*this].
	self *field
	// stateless lambdas capture nothing, and so can become pointers to functions.
	stateless bool
	// expansion is the "..." around the lambda, whose packs its body may use.
	expansion *expansion
}

// capture is a name that the body knows, with its field, or one for each element of a pack.
type capture struct {
	name   string
	fields []*field
	pack   bool
}

// capturer gathers the fields of a closure, and their first values.
type capturer struct {
	*checker
	cl     *class
	values []operand
}

// lambda makes a class of a lambda, and gives an object of it.
func (c *checker) lambda(x *syntax.Lambda) operand {
	cl := c.newClass(c.scope, "", fmt.Sprintf("(lambda at line %d)", x.Span.Line()), c.unlinked(c.scope, x.Span, x), x.Span)
	cl.closure = &closure{outer: c.body.function, expansion: c.expansion}
	call := *x.Call
	call.Specs.Flags |= syntax.Constexpr
	if outer := c.body.function; outer != nil && !call.Specs.Has(executionSpaces) {
		call.Specs.Flags |= outer.sides()
	}
	k := &capturer{checker: c, cl: cl}
	k.captureAll(x, call.Specs)

	defer c.enter(cl.scope)()
	c.findTraits(cl)
	c.layOut(cl, &syntax.ClassType{})
	cl.aggregate, cl.t.Record.Complete = false, true
	c.declareFunction(&call, syntax.Public, x.Head)
	cl.closure.stateless = x.Default == "" && x.Captures == nil
	if f := cl.functions(call.Name.Ident)[0]; x.Head == nil {
		if c.define(f); f.state == failed {
			panic(&mistake{})
		}
		if cl.closure.stateless {
			cl.scope.set(syntax.Conversion, &overloads{[]*function{conversionToPointer(f)}})
		}
	}
	return operand{t: cl.t, span: x.Span, build: func(dst ir.Expr) ir.Expr {
		var steps []ir.Expr
		for i, f := range cl.fields {
			steps = append(steps, c.copyWhole(fieldOf(dst, f.path[0], x.Span), f.t, k.values[i]))
		}
		return effects(x.Span, steps...)
	}}
}

// sides are the flags of a function that runs wherever f does.
func (f *function) sides() (flags syntax.Flags) {
	if f.onHost() {
		flags |= syntax.Host
	}
	if f.onDevice() {
		flags |= syntax.Device
	}
	return flags
}

func (k *capturer) captureAll(x *syntax.Lambda, specs syntax.Specs) {
	for _, listed := range x.Captures {
		k.captureListed(listed)
	}
	for _, name := range x.Free {
		if x.Default == "" || slices.ContainsFunc(x.Captures, func(listed syntax.Capture) bool { return listed.Name == name }) {
			continue
		}
		found := k.scope.lookup(name, anything)
		if !k.captureLocal(name, found, x.Default == "&", x.Call.Span) && k.body.this != nil && (name == "this" || isMember(found)) {
			k.captureThis(false, x.Call.Span)
		}
	}
	if outer := k.body.function; outer != nil && !outer.onDevice() && specs.Has(syntax.Device) {
		if i := slices.IndexFunc(k.cl.fields, func(f *field) bool { return f.t.IsReference() }); i >= 0 {
			panic(k.errorf(x.Call.Span, "a __device__ lambda cannot capture '%s' by reference: it is in the CPU's memory", k.cl.fields[i].name).
				help("write [=], so that the GPU gets its own copy"))
		}
	}
}

func isMember(e entity) bool {
	set, ok := e.(*overloads)
	_, isField := e.(*field)
	return isField || ok && set.list[0].owner != nil
}

func (k *capturer) captureListed(listed syntax.Capture) {
	switch name, span := listed.Name, listed.Span; {
	case name == "this" || name == "*this":
		k.captureThis(name == "*this", span)
	case listed.Init != nil:
		op := k.typed(k.soleValue(intType, k.initializer(listed.Init)))
		t := decayed(op.t)
		if listed.ByReference {
			t = referenceTo(op.t)
		}
		k.cl.closure.captures = append(k.cl.closure.captures, capture{name: name, fields: []*field{k.add(name, t, op, span)}})
	default:
		found := k.mustFind(name, span)
		if !k.captureLocal(name, found, listed.ByReference, span) {
			panic(k.errorf(span, "'%s' is not a local variable, so a lambda cannot capture it", name).
				help("take it out of the brackets; to use a member of a class, capture this"))
		}
	}
}

// mustFind is resolve for a plain name, but leaves a pack whole.
func (c *checker) mustFind(name string, span source.Span) entity {
	found := c.find(nil, name, anything)
	if found == nil {
		panic(c.unknown(nil, name, span))
	}
	return found
}

// captureLocal reports whether a name is that of a local variable or a pack of them.
func (k *capturer) captureLocal(name string, found entity, byReference bool, span source.Span) bool {
	items, isPack := found.(pack)
	if !isPack {
		items = pack{found}
	}
	added := capture{name: name, pack: isPack}
	for _, item := range items {
		v, ok := item.(*variable)
		if !ok || v.local == nil {
			return false
		}
		if v.known != nil { // the body gets its value, which can still size an array
			return true
		}
		op := k.use(v, span)
		t := op.t
		switch {
		case isVariable(t) && (!byReference || isVariable(t.Elem)):
			panic(k.unsupported(span, "capturing the variable-length array '"+name+"'").help("capture a pointer to it"))
		case isVariable(t):
			t = decayed(t)
		case byReference || t.Kind == types.Function:
			t = referenceTo(t)
		}
		added.fields = append(added.fields, k.add(name, t, op, span))
	}
	k.cl.closure.captures = append(k.cl.closure.captures, added)
	return true
}

func (k *capturer) captureThis(byCopy bool, span source.Span) {
	if k.cl.closure.self != nil {
		return
	}
	op := k.this(span)
	if byCopy {
		op = k.dereference(op, span)
	}
	k.cl.closure.self = k.add("this", op.t.Plain(), op, span)
}

func (k *capturer) add(name string, t *types.Type, value operand, span source.Span) *field {
	k.requireComplete(t, span)
	f := &field{name: name, span: span, t: t, owner: k.cl, width: -1, path: []*types.Field{{Name: name, Span: span, Type: stored(t)}}}
	k.cl.fields, k.values = append(k.cl.fields, f), append(k.values, value)
	return f
}

// openClosure begins a lambda's body: each capture becomes a variable that stands for its field.
func (c *checker) openClosure(cl *class, object ir.Expr) {
	selected := func(f *field) operand { return c.selectField(objectAt(object), f, f.span) }
	for _, captured := range cl.closure.captures {
		var variables pack
		for _, f := range captured.fields {
			v, bind := c.alias(f.name, selected(f), f.span)
			v.copied = !f.t.IsReference() && f.t.Qualifiers()&types.Const == 0
			c.step(source.Span{}, func() ir.Expr { return bind })
			variables = append(variables, v)
		}
		if c.scope.set(captured.name, variables); !captured.pack {
			c.scope.set(captured.name, variables[0])
		}
	}
	switch self := cl.closure.self; {
	case self == nil:
		c.body.this = nil
	case self.t.Kind == types.Pointer:
		c.body.this = load(selected(self).x)
	default:
		c.body.this = addressOf(selected(self).x)
	}
	c.scope, c.expansion = c.scope.child(blockScope), cl.closure.expansion
}

func (c *checker) refuseUncapturedThis(name string, span source.Span) {
	if f := c.body.function; f.closure() != nil && f.closure().outer != nil && f.closure().outer.hasThis() {
		panic(c.errorf(span, "the lambda uses '%s', but does not capture this", name).see(f.span, "its captures").
			help("put this between its brackets, or *this for a copy that the GPU can use"))
	}
}

// closure is that of the lambda that f is the body of, or nil.
func (f *function) closure() *closure {
	if f == nil || f.owner == nil || f.implicit {
		return nil
	}
	return f.owner.closure
}

// conversionToPointer is how a lambda that captures nothing becomes a pointer to a function.
func conversionToPointer(call *function) *function {
	t := &types.Type{Kind: types.Function, Elem: types.PointerTo(call.t)}
	return &function{ident: syntax.Conversion, span: call.span, owner: call.owner, quals: types.Const, t: t, implicit: true, converts: call}
}

// genericConversion is the conversion of a lambda with auto parameters to the pointer type to, if there is one.
func (c *checker) genericConversion(cl *class, to *types.Type) []*function {
	if cl == nil || cl.closure == nil || !cl.closure.stateless || to.Kind != types.Pointer || to.Elem.Kind != types.Function {
		return nil
	}
	wanted := *to.Elem
	wanted.Quals = types.Const
	if f := c.functionOfType(&callee{functions: cl.functions("operator()")}, &wanted); f != nil && f.pattern != nil {
		return []*function{conversionToPointer(f)}
	}
	return nil
}

// lambdaPointer is the result of that conversion.
func (c *checker) lambdaPointer(call *function, span source.Span) operand {
	if call.thunk == nil {
		call.thunk = c.forwarder(call, false, func(_ ir.Expr, args []ir.Expr) operand {
			return c.invoke(&ir.Call{Func: c.lower(call)}, call.t.Elem, addressOf(temporary(call.owner.t, source.Span{})), args, inOrder, source.Span{})
		})
	}
	return valueOf(&ir.FuncAddr{Node: at(types.PointerTo(call.t), span), Func: call.thunk})
}
