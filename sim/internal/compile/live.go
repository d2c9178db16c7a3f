package compile

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
)

// prune drops the blocks that cannot be reached, and numbers the rest.
func (f *function) prune() {
	reached := map[*block]bool{f.blocks[0]: true}
	for work := []*block{f.blocks[0]}; len(work) > 0; work = work[1:] {
		for _, next := range work[0].next {
			if !reached[next] {
				reached[next] = true
				work = append(work, next)
			}
		}
	}
	kept := 0
	for _, b := range f.blocks {
		// A dropped block takes the number of the one before, as the end of a loop may be.
		if b.index = kept - 1; reached[b] {
			b.index, f.blocks[kept] = kept, b
			kept++
		}
	}
	f.blocks = f.blocks[:kept]
	for i := range f.loops {
		if !reached[f.loops[i].entry] {
			f.loops[i].entry = nil
		}
	}
}

func (f *function) count() {
	for i := range f.regs {
		r := &f.regs[i]
		if r.defs, r.uses = 0, 0; r.preset {
			r.defs = 1
		}
	}
	for _, in := range f.instrs() {
		f.regs[in.d].defs++
		for _, r := range in.args {
			f.regs[r].uses++
		}
	}
}

// trusted reports whether r has the same value wherever it is used.
func (f *function) trusted(r reg) bool { return r != 0 && f.regs[r].defs == 1 }

// findCrossing numbers the registers that some block reads before it writes them.
func (f *function) findCrossing() {
	f.crossing, f.crossingAt = nil, slices.Repeat([]int{-1}, len(f.regs))
	writtenIn := make([]*block, len(f.regs))
	for b, in := range f.instrs() {
		for _, r := range in.args {
			if r != 0 && writtenIn[r] != b && f.crossingAt[r] < 0 && !f.regs[r].constant && in.op != bytecode.EnterLoop {
				f.crossingAt[r], f.crossing = len(f.crossing), append(f.crossing, r)
			}
		}
		writtenIn[in.d] = b
	}
}

// stepBack changes the registers live after an instruction to those live before it.
func (f *function) stepBack(live set, in *instr) {
	if i := f.crossingAt[in.d]; i >= 0 {
		live.remove(i)
	}
	for _, r := range in.args {
		if i := f.crossingAt[r]; i >= 0 {
			live.add(i)
		}
	}
}

func (f *function) findLive() {
	f.findCrossing()
	for _, b := range f.blocks {
		b.liveIn, b.liveOut = newSet(len(f.crossing)), newSet(len(f.crossing))
	}
	live := newSet(len(f.crossing))
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.blocks) {
			for _, next := range b.next {
				b.liveOut.addAll(next.liveIn)
			}
			copy(live, b.liveOut)
			for _, in := range slices.Backward(b.code) {
				f.stepBack(live, in)
			}
			if !slices.Equal(live, b.liveIn) {
				copy(b.liveIn, live)
				changed = true
			}
		}
	}
}

// backward visits a block's instructions from its end, with the registers that
// are live after each. It drops those for which visit returns false.
func (f *function) backward(b *block, visit func(in *instr, live map[reg]bool) bool) {
	live := map[reg]bool{}
	for i := range b.liveOut.all() {
		live[f.crossing[i]] = true
	}
	kept := len(b.code)
	for _, in := range slices.Backward(b.code) {
		if !visit(in, live) {
			continue
		}
		kept--
		b.code[kept] = in
		delete(live, in.d)
		for _, r := range in.args {
			live[r] = true
		}
	}
	b.code = b.code[kept:]
}

// dropUnused removes arithmetic whose result nothing reads.
func (f *function) dropUnused() {
	f.findLive()
	for _, b := range f.blocks {
		f.backward(b, func(in *instr, live map[reg]bool) bool {
			return in.d == 0 || live[in.d] || !in.pure() && in.op != bytecode.Extract
		})
	}
}

// zeroUnset gives a value to each register that a jump past its declaration can
// leave without one. A lone definition then comes before all its uses.
func (f *function) zeroUnset() {
	f.findLive()
	entry := f.blocks[0]
	var code []*instr
	for i := range entry.liveIn.all() {
		if r := f.crossing[i]; !f.regs[r].preset {
			code = append(code, f.moveTo(r, f.constant(f.regs[r].wide, 0), entry.code[0].site))
		}
	}
	entry.code = append(code, entry.code...)
}
