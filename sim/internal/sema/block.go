package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// This file gathers the statements of a scope, and puts each under the destructors that must follow it.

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
