package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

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
