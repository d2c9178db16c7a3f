package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// functionOperand is a function used as a value.
func (c *checker) functionOperand(f *function, span source.Span) operand {
	if f.hasThis() {
		panic(c.errorf(span, "%s is a member function, so it must be called", f.ident).help("add parentheses: %s()", f.ident))
	}
	c.requireUsable(f, span)
	c.resultOf(f, span)
	fn := c.lower(f)
	if fn.Builtin != "" && !c.unevaluated {
		fn = c.thunk(f, span)
	}
	return operand{t: f.t, category: lvalue, span: span, x: &ir.FuncAddr{Node: at(types.PointerTo(f.t), span), Func: fn}}
}

// thunk wraps a builtin, which has no address, in a function that does.
func (c *checker) thunk(f *function, span source.Span) *ir.Func {
	if f.thunk != nil {
		return f.thunk
	}
	target := f.ir
	if f.t.Variadic { // the thunk gets the slots of a va_list, as vprintf does
		listed, ok := c.scope.root().names["v"+f.ident].(*overloads)
		if user := c.body.function; !ok || user != nil && user.onDevice() {
			panic(c.unsupported(span, "a pointer to "+f.ident+" here"))
		}
		target = c.lower(listed.list[0])
	}
	call := &ir.Call{Node: at(target.Result, f.span), Func: target}
	f.thunk = &ir.Func{Name: f.ident, Result: target.Result, Library: true, Body: &ir.Block{Stmts: []ir.Stmt{&ir.Return{X: call}}}}
	for _, param := range target.Params {
		own := &ir.Local{Type: param.Type, Align: param.Align}
		arg := localRef(own, f.span)
		if own.Type.IsScalar() {
			arg = load(arg)
		}
		f.thunk.Params, call.Args = append(f.thunk.Params, own), append(call.Args, arg)
	}
	c.functions[f.thunk] = f
	return f.thunk
}

// forwarder is a function with f's parameters and result, which hands its object, if any, and its arguments to call.
func (c *checker) forwarder(f *function, hasThis bool, call func(this ir.Expr, args []ir.Expr) operand) *ir.Func {
	fn := &ir.Func{Name: f.name(), Result: returned(f.t.Elem), Library: true}
	param := func(t *types.Type) ir.Expr {
		own := &ir.Local{Type: t, Align: t.Align()}
		if fn.Params = append(fn.Params, own); t.IsScalar() {
			return load(localRef(own, source.Span{}))
		}
		return localRef(own, source.Span{})
	}
	var place, this ir.Expr
	if f.t.Elem.Kind == types.Class {
		place = deref(param(types.PointerTo(f.t.Elem)), source.Span{})
	}
	if hasThis {
		this = param(types.PointerTo(f.owner.t))
	}
	var args []ir.Expr
	for _, t := range f.t.Params {
		args = append(args, param(c.passed(t)))
	}
	if f.t.Variadic {
		args = append(args, param(charPtr))
	}
	result := call(this, args)
	switch {
	case place != nil:
		result.x = result.build(place)
	case result.category != prvalue && !result.is(types.Function):
		result.x = addressOf(result.x)
	}
	fn.Body = &ir.Block{Stmts: []ir.Stmt{&ir.Return{X: result.x}}}
	return fn
}

// onlyFunction is the one function that a name can mean with no call to go by, or nil.
func (c *checker) onlyFunction(set *callee) (only *function) {
	for _, f := range set.functions {
		if (f.head != nil) != (set.explicit != nil) {
			if f.head != nil {
				return nil
			}
			continue
		}
		if f.head != nil {
			if f = c.deduceSignature(f, set.explicit, nil); f == nil {
				continue
			}
		}
		if only != nil {
			return nil
		}
		only = f
	}
	return only
}

// functionOfType is the overload that a pointer to t can hold, or nil.
func (c *checker) functionOfType(set *callee, t *types.Type) (found *function) {
	for _, f := range set.functions {
		if f.head != nil && t.Kind == types.Function {
			f = c.deduceSignature(f, set.explicit, t)
		}
		if f == nil || f.t == nil || t.Kind != types.Function || !sameParameters(f.t, t) || f.quals != t.Quals || !types.Same(c.resultOf(f, f.span), t.Elem) {
			continue
		}
		if found == nil || found.pattern != nil && f.pattern == nil {
			found = f
		}
	}
	return found
}
