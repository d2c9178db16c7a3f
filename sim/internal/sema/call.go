package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// order is the order in which arguments are evaluated.
type order bool

const (
	inOrder    order = false
	asCompiler order = true // right to left on the host
)

func (c *checker) callExpr(x *syntax.Call) operand {
	c.blameOn(x.Span)
	name, plain := x.Func.(*syntax.NameExpr)
	if plain = plain && !name.Name.Qualified(); plain {
		if op, ok := c.builtinCall(name.Name.Ident, x); ok {
			return op
		}
	}
	var target operand
	var args []operand
	if plain {
		args = c.exprs(x.Args)
		target = c.calleeNamed(name.Name, args)
	} else {
		target = c.expr(x.Func)
		args = c.exprs(x.Args)
	}
	if c.blameOn(x.Span); x.Config != nil {
		return c.launch(target, c.exprs(x.Config), args, x.Span)
	}
	if c.inC(x.Span) {
		target = c.calleeInC(target, args)
	}
	result := c.callOperand(target, args, x.Span)
	c.doubtCall(x, target.callee, args)
	return result
}

// calleeNamed looks up an unqualified function, also beside the types of its arguments.
func (c *checker) calleeNamed(name *syntax.Name, args []operand) operand {
	if c.inC(name.Span) && c.find(nil, name.Ident, anything) == nil && c.unknown(nil, name.Ident, name.Span).Help == hint.Declare {
		c.declareImplicitly(name)
	}
	found := c.find(nil, name.Ident, anything)
	if set, ok := found.(*overloads); found == nil || ok && set.list[0].owner == nil {
		if found = c.associated(c.declaredBefore(found, name.Span), name.Ident, args); found != nil {
			return c.named(found, name)
		}
	}
	return c.named(c.resolve(name, anything), name)
}

// declaredBefore leaves out the overloads that come after a call in a template. Only its arguments' types can find those.
func (c *checker) declaredBefore(found entity, call source.Span) entity {
	set, ok := found.(*overloads)
	later := func(f *function) bool { return f.first.File == call.File && f.first.Start > call.Start }
	if !ok || !c.lazy || !call.Visible() || later(set.list[0]) {
		return found
	}
	return &overloads{slices.DeleteFunc(slices.Clone(set.list), later)}
}

func (c *checker) callOperand(target operand, args []operand, span source.Span) operand {
	if set := target.callee; set != nil && set.ident == syntax.Destructor {
		first, object := pin(c.place(*set.object))
		destroy := c.destroyAny
		if set.object.exact {
			destroy = c.destroy
		}
		return valueOf(nothing(effects(span, first, destroy(object)), span))
	} else if set != nil {
		return c.callOverloads(set, args, span)
	}
	if cl := c.classOf(target.t); cl != nil {
		if members, ok := cl.scope.own("operator()", anything).(*overloads); ok {
			return c.callOverloads(&callee{ident: "operator()", functions: members.list, object: &target}, args, span)
		}
	}
	ptr := c.functionPointer(target, args, span)
	t := ptr.Type().Elem
	if addr, ok := ptr.(*ir.FuncAddr); ok && c.functions[addr.Func] != nil && target.this == nil {
		return c.call(c.functions[addr.Func], nil, args, asCompiler, span)
	}
	return c.invoke(&ir.Call{Ptr: ptr}, t.Elem, target.this, c.arguments(t, nil, args, excerpt(target.span)), asCompiler, span)
}

// functionPointer reads a pointer to a function that can take args.
func (c *checker) functionPointer(target operand, args []operand, span source.Span) ir.Expr {
	ptr := c.value(c.builtinOperand(target))
	if !ptr.is(types.Pointer) || ptr.t.Elem.Kind != types.Function {
		panic(c.notCallable(c.typed(target), args))
	}
	if t := ptr.t.Elem; len(args) < len(t.Params) || len(args) > len(t.Params) && !t.Variadic {
		panic(c.errorf(span, "%s takes %s, but is given %d", target, amount.Of(len(t.Params), "argument"), len(args)))
	}
	return ptr.x
}

func (c *checker) callOverloads(set *callee, args []operand, span source.Span) operand {
	return c.call(c.choose(set, args, span), set.object, args, asCompiler, span)
}

// callLibrary calls a function of the bundled headers.
func (c *checker) callLibrary(name string, span source.Span, args ...operand) operand {
	set, ok := c.scope.root().names[name].(*overloads)
	if !ok {
		panic(c.errorf(span, "the program declares '%s' as something else, but C++ needs the library's function here", name))
	}
	return c.callOverloads(&callee{ident: name, functions: set.list}, args, span)
}

func (c *checker) requireUsable(f *function, span source.Span) {
	if c.checkAccess(f.owner, f.access, f.name(), span); f.deleted {
		panic(c.errorf(span, "%s is deleted, so it cannot be used", f).see(f.span, "declared here"))
	}
}

// call calls a function whose arguments are known to fit. object may be nil.
func (c *checker) call(f *function, object *operand, args []operand, order order, span source.Span) operand {
	if object != nil && f.access != syntax.Public && c.exposes(object.t, f.ident) {
		c.requireUsable(f, source.Span{})
	} else {
		c.requireUsable(f, span)
	}
	if f.flags&syntax.NoReturn != 0 {
		c.body.returns = true
	}
	var this, first ir.Expr
	call := &ir.Call{}
	switch {
	case f.converts != nil:
		return then(c.discard(*object), c.lambdaPointer(f.converts, span))
	case f.isKernel():
		panic(c.errorf(span, "%s is a kernel, so it is launched, not called", f.name()).because(f.span, "declared __global__ here").
			help("write %s<<<blocks, threads>>>(...); a helper for kernels to call is __device__", f.ident))
	case f.hasThis() && object == nil:
		c.refuseUncapturedThis(f.ident, span)
		panic(c.errorf(span, "%s is a member function, so it needs an object", f.name()).help("write object.%s(...)", f.ident))
	case f.hasThis():
		place := c.place(*object)
		f = c.variantFor(f, place)
		self := c.baseOf(place, f.owner, span)
		if f.ident == assignment && f.trivial() {
			return c.copyAssign(self, c.boundObject(args[0], f.t.Params[0], "", c.place), span)
		}
		this = cast(addressOf(self), types.PointerTo(f.owner.t.Qualified(f.quals)))
		if f.isVirtual() && !object.exact && !c.isSureToRun(f, place) {
			first, this = spill(this)
			call = c.dispatch(f, this)
		}
	case object != nil:
		first = c.discard(*object)
	}
	if order, ok := comparedLiterals(f, args); ok {
		return valueOf(integer(intType, order, span))
	}
	result := c.resultOf(f, span)
	if call.Ptr == nil {
		call.Func = c.lower(f)
	}
	return then(first, c.invoke(call, result, this, c.arguments(f.t, f, args, f.name()), order, span))
}

// invoke completes a call with its object, its arguments and a place for its result.
func (c *checker) invoke(call *ir.Call, result *types.Type, this ir.Expr, args []ir.Expr, order order, span source.Span) operand {
	call.Node, call.RightToLeft = at(returned(result), span), bool(order)
	var first ir.Expr
	if this != nil {
		if order == asCompiler && len(args) > 0 && (!pure(this) || !allPure(args)) { // the object comes first even then
			first, this = spill(this)
		}
		args = slices.Insert(args, 0, this)
	}
	switch call.Args = args; {
	case result.IsReference():
		return referent(after(first, call), result, span)
	case result.Kind != types.Class:
		return valueOf(after(first, call))
	}
	if !c.unevaluated {
		c.requireComplete(result, span)
	}
	return operand{t: result, span: span, build: func(dst ir.Expr) ir.Expr {
		into := *call
		into.Args = append([]ir.Expr{addressOf(dst)}, args...)
		return effects(span, first, &into)
	}}
}

// arguments converts arguments to the parameters of t. f, which may be nil, supplies defaults.
func (c *checker) arguments(t *types.Type, f *function, args []operand, name string) []ir.Expr {
	passed := make([]ir.Expr, 0, len(args)+1)
	for i, param := range t.Params {
		if i < len(args) {
			passed = append(passed, c.pass(args[i], param, argumentLabel(i, name)))
			continue
		}
		leave := c.enter(f.defaults[i].scope)
		c.deepen(f.span)
		passed = append(passed, c.pass(c.expr(f.defaults[i].x), param, argumentLabel(i, name)))
		leave()
	}
	if t.Variadic {
		passed = append(passed, c.extraArguments(args[min(len(args), len(t.Params)):], f != nil && c.lower(f).Builtin != "")...)
	}
	// A struct is copied only when the call is made, so keep it from changing before then.
	for i, arg := range passed {
		if arg.Type().Kind == types.Class && pure(arg) && !allPure(passed) {
			held := temporary(arg.Type(), arg.Where())
			passed[i] = placeAfter(copyBytes(held, arg), held)
		}
	}
	return passed
}

// copyOf is a temporary of type t that is initialised from op.
func (c *checker) copyOf(op operand, t *types.Type) ir.Expr {
	return c.place(operand{t: t.Plain(), span: op.span, build: func(dst ir.Expr) ir.Expr { return c.copyInit(dst, t, op) }})
}

// pass converts one argument, as ir.Call wants it.
func (c *checker) pass(op operand, t *types.Type, what string) ir.Expr {
	if t.IsReference() {
		return c.bind(op, t, what, c.place)
	}
	cl := c.classOf(t)
	if cl == nil {
		return c.convert(op, t, what)
	}
	if _, ok := c.match(op, t, userToo); !ok {
		panic(c.mismatch(op, t, what))
	}
	c.requireComplete(t, op.span)
	if cl.byBytes() && op.t != nil && op.t.Record == t.Record {
		return c.place(op)
	}
	copied := c.copyOf(op, t)
	if cl.byBytes() {
		return copied
	}
	return addressOf(copied)
}
