package compile

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/trace"
)

// choice is a whole condition, with the blocks for its two outcomes.
type choice struct {
	span    source.Span
	kind    trace.SiteKind
	yes, no *block
}

func (c choice) outcome(to *block) bytecode.Outcome {
	switch to {
	case c.yes:
		return bytecode.True
	case c.no:
		return bytecode.False
	}
	return bytecode.Undecided
}

// condition is a test that is a step of its own.
func (b *builder) condition(span source.Span, kind trace.SiteKind, cond ir.Expr, yes, no *block) {
	defer b.backTo(b.site)
	b.step(span, kind)
	b.branch(cond, yes, no, choice{span, kind, yes, no})
}

// decide is a test inside an expression.
func (b *builder) decide(cond ir.Expr, yes, no *block) {
	b.branch(cond, yes, no, choice{cond.Where(), trace.Expression, yes, no})
}

func (b *builder) branch(cond ir.Expr, yes, no *block, whole choice) {
	defer b.backTo(b.at(cond.Where()))
	defer func(outer bool) { b.testing = outer }(b.testing)
	b.testing = true
	in := &instr{op: bytecode.NeI32}
	switch e := cond.(type) {
	case *ir.Logical:
		second := &block{}
		if e.Or {
			b.branch(e.X, yes, second, whole)
		} else {
			b.branch(e.X, second, no, whole)
		}
		b.begin(second)
		b.branch(e.Y, yes, no, whole)
		return
	case *ir.Unary:
		if e.Op == ir.Not {
			b.branch(e.X, no, yes, whole)
			return
		}
	case *ir.Binary:
		if e.Op >= ir.Eq {
			in = &instr{op: operation(e.Op, e.X.Type().Rep()), args: []reg{b.reg(e.X), b.reg(e.Y)}}
		}
	case *ir.Convert:
		t := e.X.Type()
		in = &instr{op: operation(ir.Ne, t.Rep()), args: []reg{b.reg(e.X), b.constant(isWide(t), 0)}}
	}
	if in.args == nil {
		in.args = []reg{b.reg(cond), b.small(0)}
	}
	in.site = b.ownSite()
	if b.traced() && whole.span.Visible() {
		in.site.Test = &bytecode.Test{Span: whole.span, Kind: whole.kind, Outcomes: [2]bytecode.Outcome{whole.outcome(yes), whole.outcome(no)}}
	}
	b.finish(in, yes, no)
}
