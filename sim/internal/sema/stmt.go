package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// block gathers the statements of the innermost scope.
type block struct {
	outer  *block
	span   source.Span
	locals []*ir.Local
	stmts  []ir.Stmt
	// cleanups[i] runs when the block is left, if its statement i was passed.
	cleanups map[int]*ir.Cleanup
	// unplaced are the cleanups of the statement being checked, and undo is one that only an exception runs.
	unplaced []ir.Expr
	undo     ir.Expr
}

// inBlock gathers what fill emits. The names that it declares go in the current scope.
func (c *checker) inBlock(span source.Span, fill func()) *ir.Block {
	body, live, cleanups := c.body, c.body.live, c.body.cleanups
	b := &block{outer: body.block, span: span}
	body.block = b
	defer func() { body.block, body.live, body.cleanups = b.outer, live, cleanups }()
	fill()
	c.emit(nil)
	stmts := b.stmts
	for i := range slices.Backward(b.stmts) {
		if cleanup := b.cleanups[i]; cleanup != nil {
			cleanup.Body = &ir.Block{Stmts: slices.Clone(stmts[i+1:])}
			stmts = append(stmts[:i+1], cleanup)
		}
	}
	return &ir.Block{Locals: b.locals, Stmts: stmts}
}

// scoped is inBlock with a scope of its own.
func (c *checker) scoped(span source.Span, fill func()) *ir.Block {
	defer c.enter(c.scope.child(blockScope))()
	return c.inBlock(span, fill)
}

func (c *checker) emit(s ir.Stmt) {
	b := c.body.block
	if s != nil {
		b.stmts = append(b.stmts, s)
	}
	b.protect(c.body.unplacedCleanup(b.span), false)
	b.protect(b.undo, true)
	b.unplaced, b.undo = nil, nil
}

// unplacedCleanup destroys what the statement being checked has made so far.
func (b *body) unplacedCleanup(span source.Span) ir.Expr {
	if b.block == nil {
		return nil
	}
	list := slices.Clone(b.block.unplaced)
	slices.Reverse(list)
	return effects(span, list...)
}

// protect puts the rest of the block under a cleanup.
func (b *block) protect(after ir.Expr, onlyOnThrow bool) {
	if after == nil {
		return
	}
	if b.cleanups == nil {
		b.cleanups = map[int]*ir.Cleanup{}
	}
	end := source.Span{File: b.span.File, Start: max(b.span.End-1, 0), End: b.span.End}
	b.cleanups[len(b.stmts)] = &ir.Cleanup{After: after, End: end, OnlyOnThrow: onlyOnThrow}
	b.stmts = append(b.stmts, &ir.Block{})
}

// atBlockEnd has x evaluated when the block is left, after the statement being checked.
func (c *checker) atBlockEnd(x ir.Expr) {
	if x != nil {
		c.body.block.unplaced = append(c.body.block.unplaced, x)
		c.body.cleanups++
	}
}

// step emits a full expression as one step of the trace.
func (c *checker) step(span source.Span, check func() ir.Expr) {
	if x := c.full(check); x != nil {
		c.emit(&ir.Do{Span: span, X: x})
	} else {
		c.emit(nil)
	}
}

func (c *checker) statements(stmts []syntax.Stmt) {
	c.emit(nil)
	c.doubtLayout(stmts)
	for _, s := range stmts {
		c.guard(func() { c.statement(s) })
	}
}

// nested checks the statement that an if or a loop controls.
func (c *checker) nested(s syntax.Stmt) ir.Stmt {
	if s == nil {
		return nil
	}
	stmts := []syntax.Stmt{s}
	if braces, ok := s.(*syntax.Block); ok {
		stmts = braces.Stmts
	}
	return c.scoped(s.Where(), func() { c.statements(stmts) })
}

func (c *checker) statement(stmt syntax.Stmt) {
	if stmt == nil {
		return
	}
	c.blameOn(stmt.Where())
	switch s := stmt.(type) {
	case *syntax.Block:
		c.emit(c.nested(s))
	case *syntax.DeclStmt:
		c.step(s.Span, func() ir.Expr { return c.declaration(s.Decl) })
	case *syntax.ExprStmt:
		c.step(s.Span, func() ir.Expr {
			op := c.expr(s.X)
			c.doubtEffect(s.X, op)
			return c.discard(op)
		})
	case *syntax.If:
		c.emit(c.scoped(s.Span, func() { c.ifStatement(s) }))
	case *syntax.Switch:
		c.emit(c.scoped(s.Span, func() { c.switchStatement(s) }))
	case *syntax.For:
		c.emit(c.scoped(s.Span, func() { c.loop(s) }))
	case *syntax.RangeFor:
		c.emit(c.scoped(s.Span, func() { c.rangeLoop(s) }))
	case *syntax.Try:
		c.tryStatement(s)
	case *syntax.Case:
		c.caseLabel(s)
	case *syntax.Label:
		c.label(s)
	case *syntax.Jump:
		c.jump(s)
	case *syntax.Return:
		c.leaveObjects(c.body.cleanups, s.Span)
		c.emit(&ir.Return{Span: s.Span, X: c.full(func() ir.Expr { return c.returnValue(s) })})
	}
}

// test checks what an if, a switch or a loop tests, which may declare a
// variable. After an error it is nil, so that the body is still checked.
func (c *checker) test(cond syntax.Node, convert func(operand) ir.Expr) (x ir.Expr) {
	c.guard(func() {
		x = c.full(func() ir.Expr {
			decl, ok := cond.(*syntax.SimpleDecl)
			if !ok {
				c.doubtCondition(cond)
				return convert(c.expr(cond.(syntax.Expr)))
			}
			init := c.declaration(decl)
			if len(c.body.block.unplaced) > 0 { // its destructor must come after the whole statement
				c.emit(&ir.Do{X: nothing(init, decl.Span)})
				init = nil
			}
			name := decl.Items[0].Name
			return after(init, convert(c.named(c.resolve(name, anything), name)))
		})
	})
	return x
}

// asksSide recognises __on_device(), with which a bundled header gives each side code of its own.
func asksSide(cond syntax.Node) bool {
	call, ok := cond.(*syntax.Call)
	return ok && !call.Span.Visible() && nameIn(call.Func) != nil && nameIn(call.Func).Ident == "__on_device"
}

func (c *checker) ifStatement(s *syntax.If) {
	if asksSide(s.Cond) {
		c.emit(&ir.If{BySide: true, Cond: integer(boolType, 0, s.Cond.Where()), Then: c.nested(s.Then), Else: c.nested(s.Else)})
		return
	}
	c.statement(s.Init)
	cond := c.test(s.Cond, c.condition)
	switch {
	case !s.Constexpr:
		c.emit(&ir.If{CondSpan: s.Cond.Where(), Cond: cond, Then: c.nested(s.Then), Else: c.nested(s.Else)})
	case cond == nil:
	case c.mustEvaluate(cond, "the condition of an if constexpr").Bits != 0:
		c.emit(c.nested(s.Then))
	default:
		c.emit(c.nested(s.Else))
	}
}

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
	place := c.typed(over).x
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

// blockExpr is GNU's ({ ... }), whose value is that of its last statement.
func (c *checker) blockExpr(x *syntax.BlockExpr) operand {
	if c.body.block == nil {
		panic(c.errorf(x.Span, "statements can only stand inside a function"))
	}
	var result ir.Expr
	stmts := x.Block.Stmts
	body := c.scoped(x.Span, func() {
		var last *syntax.ExprStmt
		if n := len(stmts); n > 0 {
			if last, _ = stmts[n-1].(*syntax.ExprStmt); last != nil {
				stmts = stmts[:n-1]
			}
		}
		if c.statements(stmts); last == nil {
			return
		}
		c.step(source.Span{}, func() ir.Expr {
			op := c.value(c.expr(last.X))
			if op.is(types.Void) {
				return op.x
			}
			result = temporary(op.t, x.Span)
			return c.copyInit(result, result.Type(), op)
		})
	})
	run := &ir.Run{Node: at(voidType, x.Span), Body: body}
	if result == nil {
		return valueOf(run)
	}
	return c.value(objectAt(placeAfter(effects(x.Span, run, c.destroyLater(result)), result)).moved())
}
