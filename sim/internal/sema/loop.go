package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (c *checker) loop(s *syntax.For) {
	c.statement(s.Init)
	loop := &ir.Loop{Span: s.Header, TestsLast: s.TestsLast}
	_, declares := s.Cond.(*syntax.SimpleDecl)
	if declares && s.Post == nil { // each round has a variable of its own
		loop.Body = c.scoped(s.Span, func() {
			c.emit(&ir.If{CondSpan: s.Cond.Where(), Cond: c.test(s.Cond, c.condition), Then: &ir.Block{}, Else: &ir.Break{}})
			c.emit(c.loopBody(s.Body))
		})
		c.emit(loop)
		return
	}
	if cleanups := len(c.body.block.cleanups); s.Cond != nil {
		loop.CondSpan, loop.Cond = s.Cond.Where(), c.test(s.Cond, c.condition)
		if len(c.body.block.cleanups) > cleanups {
			panic(c.unsupported(loop.CondSpan, "declaring an object with a destructor in the condition of a for loop"))
		}
	}
	if _, fixed := loop.Cond.(*ir.Const); !s.TestsLast && (fixed || s.Cond == nil) {
		c.body.returns = true
	}
	if s.Post != nil {
		c.guard(func() {
			if x := c.full(func() ir.Expr { return c.discard(c.expr(s.Post)) }); x != nil {
				loop.Post = &ir.Do{Span: s.Post.Where(), X: x}
			}
		})
	}
	c.checkLoopNames(s.Body)
	loop.Body = c.loopBody(s.Body)
	c.emit(loop)
}

func (c *checker) loopBody(s syntax.Stmt) ir.Stmt {
	b := c.body
	defer func(outer jumps) {
		b.loops, b.outsideBreak, b.outsideContinue = outer.loops, outer.outsideBreak, outer.outsideContinue
	}(b.jumps)
	b.loops, b.outsideBreak, b.outsideContinue = b.loops+1, b.cleanups, b.cleanups
	return c.nested(s)
}

func (c *checker) rangeLoop(s *syntax.RangeFor) {
	span := s.Range.Where()
	var position, end operand
	c.step(s.Header, func() ir.Expr {
		first, begin, limit := c.bounds(c.expr(s.Range))
		hold := func(op operand) (operand, ir.Expr) {
			held := temporary(op.t, span)
			c.atBlockEnd(c.destroy(held))
			return objectAt(held), c.copyInit(held, held.Type(), op)
		}
		var start, stop ir.Expr
		position, start = hold(begin)
		end, stop = hold(limit)
		return effects(span, first, start, stop)
	})
	loop := &ir.Loop{Span: s.Header, CondSpan: s.Header}
	loop.Cond = c.full(func() ir.Expr { return c.condition(c.binary("!=", position, end, span)) })
	loop.Post = &ir.Do{X: nothing(c.full(func() ir.Expr { return c.discard(c.unary("++", false, position, span)) }), span)}
	loop.Body = c.scoped(s.Span, func() {
		c.step(s.Var.Span, func() ir.Expr {
			element := c.unary("*", false, position, s.Var.Span)
			t := c.deduceAuto(s.Var.Type, nil, element)
			v := c.introduceLocal(s.Var, t)
			return effects(span, c.initialiseLocal(v, t, &initializer{args: []operand{element}, span: span}, s.Var.Specs), c.bindParts(v, s.Var.Bindings))
		})
		c.emit(c.loopBody(s.Body))
	})
	c.emit(loop)
}

// bounds finds the two ends of what a range-for goes over, which are valid after first.
func (c *checker) bounds(over operand) (first ir.Expr, begin, end operand) {
	span := over.span
	if over.list != nil && len(over.list.items) > 0 {
		elem := decayed(c.typed(over.list.items[0].operand).t).Qualified(types.Const)
		over = c.construct(types.ArrayOf(elem, types.Unsized), &initializer{form: syntax.BraceForm, args: []operand{over}, span: span})
	}
	over = c.typed(over)
	place := over.x
	if c.extendOwner(over); over.category == prvalue {
		place = c.extendLifetime(over)
	}
	first, place = settle(place, span)
	whole := objectAt(place).spanning(span)
	switch {
	case whole.is(types.Array) && !isUnsized(whole.t):
		start := firstElement(place)
		return first, valueOf(start), valueOf(offset(start, lengthOf(whole.t, span), 1, span))
	case whole.is(types.Class):
		return first, c.callMemberOrFree("begin", nil, whole, span), c.callMemberOrFree("end", nil, whole, span)
	}
	panic(c.errorf(span, "a for loop cannot go over %s, since its length is not known", whole).
		help("count instead: for (int i = 0; i < n; i++)"))
}
