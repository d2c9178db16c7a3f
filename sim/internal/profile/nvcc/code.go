// Package nvcc guesses the machine code that nvcc would make of a device function:
// which loops it unrolls, what it computes only once, which arrays it keeps in
// registers, and what each operation then costs. Only estimates rest on it.
package nvcc

import (
	"iter"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
)

// Code is the guess for one function.
type Code struct {
	Outline *bytecode.Outline
	// Blocks match the outline's stretches.
	Blocks []Block
	// Registers is what each thread needs.
	Registers int
	// Calls are those that stay calls.
	Calls []*Instr
	loops []*loop // inner before outer
}

// Block is straight code.
type Block struct {
	Instrs []Instr
	loop   *loop // the innermost
	// guard is the block whose warps all issue this one's instructions, under a
	// predicate if it is not this block itself.
	guard int
	// branches is set if it ends in a test that stays a branch, and is no counted loop's.
	branches bool
}

// Instr is an operation, and what becomes of it.
type Instr struct {
	*bytecode.Operation
	Cost
	// InRegisters marks an access to an array that needs no memory.
	InRegisters bool
	// Fixed marks an access at an address that is known before the kernel runs, and
	// Uniform one at an address that plainly is the same for all lanes.
	Fixed, Uniform bool
	// InRow marks an access to the next word in each round of an unrolled loop.
	InRow bool
	// Gathers marks an atomic whose lanes' values could be combined first, and Increments one that only adds 1.
	Gathers, Increments bool
	// Function and Number tell it from every other.
	Function, Number int
	// varies are the loops in whose rounds it must be done afresh.
	varies loopSet
	target pointer
}

// Guess works out the code of a function.
func Guess(o *bytecode.Outline) *Code {
	c := &Code{Outline: o, Blocks: make([]Block, len(o.Stretches))}
	number := 0
	for i, s := range o.Stretches {
		c.Blocks[i].guard = i
		for j := range s.Simplified {
			if op := &s.Simplified[j]; op.Op != bytecode.Mark {
				c.Blocks[i].Instrs = append(c.Blocks[i].Instrs, Instr{Operation: op, Function: o.Index, Number: number})
				number++
			}
		}
	}
	a := newAnalysis(c)
	a.findLoops()
	a.follow()
	a.findUniform()
	a.predicate()
	a.planLoops()
	c.Registers = a.registers()
	return c
}

// instrs visits the instructions from one block to another, each with the number of its block.
func (c *Code) instrs(first, last int) iter.Seq2[int, *Instr] {
	return func(yield func(int, *Instr) bool) {
		for i := first; i <= last; i++ {
			for j := range c.Blocks[i].Instrs {
				if !yield(i, &c.Blocks[i].Instrs[j]) {
					return
				}
			}
		}
	}
}

func (c *Code) all() iter.Seq2[int, *Instr] { return c.instrs(0, len(c.Blocks)-1) }

func (in *Instr) loads() bool  { return in.Op == bytecode.Load || in.Op == bytecode.Fetch }
func (in *Instr) stores() bool { return in.Address > 0 && !in.loads() }

// Unread reports whether it is an atomic whose result nothing waits for.
func (in *Instr) Unread() bool { return in.Op == bytecode.Atomic && in.Mode&bytecode.Unread != 0 }

// fences reports whether no access to memory may be moved across the instruction.
func (in *Instr) fences() bool {
	switch in.Op {
	case bytecode.Barrier, bytecode.Gate, bytecode.Fence, bytecode.Call, bytecode.CallIndirect, bytecode.Launch:
		return true
	}
	return in.Op == bytecode.Meet && in.Mode == bytecode.SyncWarp
}

// Governs gives the blocks in which lanes may be idle because of the test that ends one, and the
// block at which they were last together: the test's own, or if lanes leave a loop by it, the one before that.
func (c *Code) Governs(test int) (entry, first, last int) {
	l, meeting := c.Blocks[test].loop, test+1
	for i := test; i < meeting; i++ {
		next := c.Outline.Stretches[i].Next
		if len(next) == 0 { // some lanes return
			meeting = len(c.Blocks)
		}
		for _, to := range next {
			if l != nil && (!l.holds(to) || to == l.first) {
				return l.first - 1, l.first, l.last
			}
			meeting = max(meeting, to)
		}
	}
	return test, test + 1, meeting - 1
}

// mostPredicated is the most instructions that run under a predicate, in place of a branch round them.
const mostPredicated = 7

// predicate finds the ifs whose sides are so short that every warp issues them.
func (a *analysis) predicate() {
	stretches := a.Outline.Stretches
	end := make([]int, len(stretches)) // where the predicated code after each block ends
	for i, s := range slices.Backward(stretches) {
		b, next := &a.Blocks[i], s.Next
		if len(next) != 2 || b.loop != nil && b.loop.last == i && b.loop.counter != 0 {
			continue
		}
		if end[i] = a.shortSides(i); end[i] == 0 {
			b.branches = true
			b.Instrs[len(b.Instrs)-1].Issue += branchCost.Issue
		}
	}
	for i := range a.Blocks {
		for j := i + 1; j < end[i]; j++ {
			a.Blocks[j].guard = a.Blocks[i].guard
		}
	}
}

// shortSides is the block at which the sides of a test meet again, if they are short and plain, and else 0.
func (a *analysis) shortSides(test int) (meeting int) {
	var size float64
	for i := test; i == test || i < meeting; i++ {
		next := a.Outline.Stretches[i].Next
		if len(next) == 0 || a.Blocks[i].loop != a.Blocks[test].loop || min(next[0], next[len(next)-1]) <= i {
			return 0
		}
		if meeting = max(meeting, next[0], next[len(next)-1]); i == test {
			continue
		}
		for _, in := range a.Blocks[i].Instrs {
			if size += in.Issue; size > mostPredicated || in.fences() {
				return 0
			}
		}
	}
	if a.Blocks[meeting].loop != a.Blocks[test].loop {
		return 0
	}
	return meeting
}
