package sema

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file gives a function its result.

func (c *checker) returnValue(s *syntax.Return) ir.Expr {
	f := c.body.function
	if c.body.returns = true; s.X == nil {
		if f.t.Elem == nil {
			f.t.Elem = voidType
		}
		if f.t.Elem.Kind != types.Void {
			c.refuseOnHost(c.errorf(s.Span, "%s must return a value of type %s", f.name(), f.t.Elem))
		}
		return nil
	}
	op := c.expr(s.X)
	if f.t.Elem == nil {
		f.t.Elem = c.resultType(c.deduceAuto(cmp.Or(f.syntax().Result, f.decl.Name.Type), s.X, op), s.Span)
	}
	switch t := f.t.Elem; {
	case t.Kind == types.Void:
		if !op.is(types.Void) {
			m := c.errorf(s.Span, "%s returns void, so it cannot return %s", f.name(), op)
			if f.isKernel() {
				m.help("a kernel gives results by storing them through a pointer to device memory")
			}
			panic(m)
		}
		return op.x
	case t.Kind != types.Class:
		return c.pass(op, t, "the result of "+f.name())
	}
	if op = c.movedIfLocal(s.X, op); op.category == xvalue && op.variable != nil && op.variable.local == c.body.result && isName(s.X) {
		return nil
	}
	return effects(s.Span, c.copyInit(c.resultPlace(s.Span), f.t.Elem, op))
}

// resultOf is the type that a function returns, which for auto takes checking its body.
func (c *checker) resultOf(f *function, span source.Span) *types.Type {
	if f.t.Elem == nil {
		c.define(f)
	}
	if f.t.Elem == nil {
		if f.state == failed {
			panic(&mistake{})
		}
		panic(c.errorf(span, "%s is used before its 'auto' result type is known", f.name()).help("write the result type out"))
	}
	return f.t.Elem
}

func (c *checker) resultPlace(span source.Span) ir.Expr {
	c.body.result.Type = types.PointerTo(c.body.function.t.Elem.Plain())
	return deref(load(localRef(c.body.result, span)), span)
}

// movedIfLocal is for return and throw, after which a local variable is destroyed anyway.
func (c *checker) movedIfLocal(x syntax.Expr, op operand) operand {
	if v := op.variable; isName(x) && v != nil && v.local != nil && !v.t.IsReference() {
		return op.moved()
	}
	return op
}

// soleResult is the variable that every return statement of a body names, if
// there is one. As in g++, it is built where the caller wants the result.
func soleResult(code *syntax.Block) string {
	var returned, inner []string
	var search func(s syntax.Node, outermost bool)
	within := func(parts ...syntax.Node) {
		for _, part := range parts {
			search(part, false)
		}
	}
	search = func(s syntax.Node, outermost bool) {
		switch s := s.(type) {
		case *syntax.Block:
			for _, stmt := range s.Stmts {
				search(stmt, s == code)
			}
		case *syntax.DeclStmt:
			if !outermost {
				within(s.Decl)
			}
		case *syntax.SimpleDecl:
			for _, item := range s.Items {
				within(item)
			}
		case *syntax.Declarator:
			inner = append(inner, s.Name.Ident)
		case *syntax.If:
			within(s.Init, s.Cond, s.Then, s.Else)
		case *syntax.Switch:
			within(s.Init, s.Cond, s.Body)
		case *syntax.For:
			within(s.Init, s.Cond, s.Body)
		case *syntax.RangeFor:
			within(s.Var, s.Body)
		case *syntax.Try:
			within(s.Body)
			for _, h := range s.Handlers {
				if within(h.Body); h.Param != nil {
					inner = append(inner, h.Param.Name)
				}
			}
		case *syntax.Return:
			if name, ok := withoutParentheses(s.X).(*syntax.NameExpr); ok && !name.Name.Qualified() {
				returned = append(returned, name.Name.Ident)
			} else {
				returned = append(returned, "")
			}
		}
	}
	search(code, true)
	// An inner variable of the same name may be the one that some return means.
	if returned = slices.Compact(returned); len(returned) != 1 || slices.Contains(inner, returned[0]) {
		return ""
	}
	return returned[0]
}

// buildsResult reports whether a local takes the place of the function's result.
// That is only worth it where a program could see the copy.
func (c *checker) buildsResult(v *variable) bool {
	b, cl := c.body, c.classOf(v.t)
	return v.name == b.returned && cl != nil && !cl.byBytes() && b.block.outer == nil &&
		b.function.t.Elem != nil && types.Same(cl.t, b.function.t.Elem.Plain())
}
