package compile

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
)

// This file finds the loops whose end can be foreseen, for a run's progress.

// countsSteadily reports whether a loop compares a variable with a bound, and adds to it in each round.
func countsSteadily(s *ir.Loop) bool {
	test, compares := s.Cond.(*ir.Binary)
	post, steps := s.Post.(*ir.Do)
	if !compares || !steps || test.Op < ir.Ne || !test.X.Type().IsInteger() {
		return false
	}
	counter, _ := ir.Unconverted(test.X).(*ir.Load)
	adds := false
	ir.Walk(post, func(x ir.Expr) {
		if update, ok := x.(*ir.Update); ok && counter != nil && localAt(update.Place) != nil && localAt(update.Place) == localAt(counter.Place) {
			sum, ok := ir.Unconverted(update.Value).(*ir.Binary)
			adds = ok && (sum.Op == ir.Add || sum.Op == ir.Sub)
		}
	})
	return adds
}

// finalTest is the comparison of scalars that ends each round of a counted loop, or nil.
func (f *function) finalTest(l loop) *instr {
	if !l.counted || l.entry == nil {
		return nil
	}
	b := f.blocks[l.last.index]
	test := b.last()
	if len(b.next) != 2 || b.next[0].index != l.entry.index+1 || len(test.args) != 2 || f.regs[test.args[0]].vector || f.regs[test.args[1]].vector {
		return nil
	}
	return test
}

// keepBounds gives the two sides of each such test registers of their own, which then last through the loop's body.
func (n *numbering) keepBounds() {
	for _, l := range n.loops {
		if test := n.finalTest(l); test != nil {
			n.keep(test.args[0])
			n.keep(test.args[1])
		}
	}
}

func (f *function) boundsOf(l loop) *bytecode.Bounds {
	test := f.finalTest(l)
	if test == nil {
		return nil
	}
	return &bytecode.Bounds{Counter: f.regs[test.args[0]].at, Bound: f.regs[test.args[1]].at, Wide: f.regs[test.args[0]].wide}
}
