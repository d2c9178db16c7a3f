package compile

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/trace"
)

// exit is a statement that a jump may leave: a loop, a switch, a cleanup or a try.
type exit struct {
	breakTo, continueTo *block
	cleanup             *ir.Cleanup
	// landing is where an exception goes.
	landing *block
}

func (b *builder) stmt(stmt ir.Stmt) {
	defer b.backTo(b.site)
	switch s := stmt.(type) {
	case *ir.Block:
		for _, local := range s.Locals {
			b.declare(local)
		}
		for _, inner := range s.Stmts {
			b.stmt(inner)
		}
	case *ir.Do:
		b.step(s.Span, trace.Statement)
		b.effects(s.X)
	case *ir.If:
		if s.BySide {
			b.stmt(s.BranchFor(b.onDevice))
			return
		}
		then, otherwise, end := &block{}, &block{}, &block{}
		if s.Else == nil {
			otherwise = end
		}
		b.marking = b.onDevice && onlyStores(s)
		b.condition(s.CondSpan, trace.Condition, s.Cond, then, otherwise)
		b.marking = false
		b.begin(then)
		b.stmt(s.Then)
		if s.Else != nil {
			b.jump(end)
			b.begin(otherwise)
			b.stmt(s.Else)
		}
		b.begin(end)
	case *ir.Loop:
		b.loop(s)
	case *ir.Switch:
		b.switchStmt(s)
	case *ir.Label:
		to := b.label(s)
		to.entered, to.jumpedTo = true, true // by a goto that may come later
		b.land(to)
	case *ir.Goto:
		b.scope.leaps++
		b.step(s.Span, trace.Jump)
		b.leave(func(e exit) bool { return e.cleanup != nil && holdsLabel(e.cleanup, s.To) })
		b.jump(b.label(s.To))
	case *ir.Break:
		b.breakOut(s.Span, func(e exit) *block { return e.breakTo })
	case *ir.Continue:
		b.breakOut(s.Span, func(e exit) *block { return e.continueTo })
	case *ir.Return:
		b.scope.leaps++
		b.returnStmt(s)
	case *ir.Cleanup:
		b.cleanup(s)
	case *ir.Try:
		landing := &block{}
		b.within(exit{landing: landing}, s.Body)
		b.onLanding(landing, func() { b.stmt(s.Handler) })
	}
}

func (b *builder) within(e exit, body ir.Stmt) {
	s := b.scope
	s.exits = append(s.exits, e)
	b.stmt(body)
	s.exits = s.exits[:len(s.exits)-1]
}

func (b *builder) label(l *ir.Label) *block {
	if b.scope.labels[l] == nil {
		b.scope.labels[l] = &block{}
	}
	return b.scope.labels[l]
}

// holdsLabel looks only at statements, as no jump enters an expression.
func holdsLabel(stmt ir.Stmt, label *ir.Label) bool {
	var inner []ir.Stmt
	switch s := stmt.(type) {
	case *ir.Label:
		return s == label
	case *ir.Block:
		inner = s.Stmts
	case *ir.If:
		inner = []ir.Stmt{s.Then, s.Else}
	case *ir.Loop:
		inner = []ir.Stmt{s.Body}
	case *ir.Switch:
		inner = []ir.Stmt{s.Body}
	case *ir.Cleanup:
		inner = []ir.Stmt{s.Body}
	case *ir.Try:
		inner = []ir.Stmt{s.Body, s.Handler}
	}
	return slices.ContainsFunc(inner, func(s ir.Stmt) bool { return holdsLabel(s, label) })
}

// leave runs the cleanups inside the innermost exit that is the goal, and returns that.
func (b *builder) leave(isGoal func(exit) bool) exit {
	s, exits := b.scope, b.scope.exits
	defer func() { s.exits = exits }()
	for i, e := range slices.Backward(exits) {
		if isGoal(e) {
			return e
		}
		if e.cleanup != nil {
			s.exits = exits[:i:i]
			b.effects(e.cleanup.After)
		}
	}
	return exit{}
}

func (b *builder) breakOut(span source.Span, target func(exit) *block) {
	b.step(span, trace.Jump)
	to := target(b.leave(func(e exit) bool { return target(e) != nil }))
	to.jumpedTo = true
	b.jump(to)
}

func (b *builder) returnStmt(r *ir.Return) {
	s := b.scope
	b.step(r.Span, trace.Return)
	if s.result != nil && r.X != nil {
		b.store(s.result.place(), b.value(r.X))
	} else if r.X != nil {
		b.effects(r.X)
	}
	b.leave(func(exit) bool { return false })
	if s.end == nil || s.final != nil && s.final != ir.Stmt(r) {
		b.finish(&instr{op: bytecode.Exit, mode: bytecode.Explicit})
	} else {
		b.jump(s.end)
	}
}

// loop puts the test last, so that a round takes one branch.
func (b *builder) loop(s *ir.Loop) {
	if cond, ok := s.Cond.(*ir.Const); !ok || cond.Bits != 0 { // unlike the do-while(0) of a macro
		b.openLoops++
		defer func() { b.openLoops-- }()
		defer b.tellLoop(s)()
	}
	body, post, test, end := &block{}, &block{}, &block{}, &block{}
	defer func(outer bool) { b.counting = outer }(b.counting)
	b.counting = s.Post != nil
	b.at(s.Span)
	l := loop{entry: b.current, site: &bytecode.Loop{Span: b.site.Span, Outer: b.site.Loop}}
	outer := b.site
	b.site = b.ownSite()
	b.site.Loop = l.site
	first := test
	if s.TestsLast || s.Cond == nil {
		first = body
	}
	l.clock = b.newReg(regInfo{wide: true, preset: true})
	body.entered = true
	b.finish(&instr{op: bytecode.EnterLoop, args: []reg{l.clock}}, first)
	b.begin(body)
	leaps := b.scope.leaps
	b.within(exit{breakTo: end, continueTo: post}, s.Body)
	l.counted = !end.jumpedTo && b.scope.leaps == leaps && countsSteadily(s)
	if post.jumpedTo {
		b.land(post)
	}
	b.stmt(s.Post)
	if s.Cond == nil {
		b.jump(body)
	} else {
		b.begin(test)
		b.condition(s.CondSpan, trace.Loop, s.Cond, body, end)
	}
	l.last = b.blocks[len(b.blocks)-1]
	b.loops = append(b.loops, l)
	b.site = outer
	b.land(end)
}
