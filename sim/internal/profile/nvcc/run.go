package nvcc

import (
	"math"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
)

// Run is a function's part in a launch.
type Run struct {
	*Code
	// Warps is how often each block ran.
	Warps []int64
}

// rounds is how many a loop has, on average, each time that it is entered.
func (r Run) rounds(l *loop) float64 {
	return max(float64(r.Warps[l.first])/float64(max(r.Warps[l.first-1], 1)), 1)
}

// Kept is the share of an instruction's runs that are left once it has been
// taken out of the loops in which it does not change.
func (r Run) Kept(block int, in *Instr) float64 {
	kept := 1.0
	for l := r.Blocks[block].loop; l != nil; l = l.outer {
		if in.varies&l.bit == 0 {
			kept /= r.rounds(l)
		} else if !l.whole {
			break
		}
	}
	return kept
}

// Issued is how often warps issue the instructions of a block, before any are taken out of loops.
func (r Run) Issued(block int) int64 { return r.Warps[r.Blocks[block].guard] }

// WatchesClock reports whether warps have gone round a loop that reads the clock, and has no counter to end it.
func (r Run) WatchesClock() bool {
	for i, b := range r.Blocks {
		if b.loop != nil && b.loop.counter == 0 && r.Warps[i] > 0 &&
			slices.ContainsFunc(b.Instrs, func(in Instr) bool { return in.Op == bytecode.Native && strings.HasPrefix(in.Site.Name, "clock") }) {
			return true
		}
	}
	return false
}

// Waits gives the cycles from an access to its result, when so many of its rounds are under way together.
type Waits func(in *Instr, abreast int) float64

// Chain is the cycles that one of so many warps would spend in the function if it
// had the GPU to itself. What not all of them do once counts for so many times its average.
func (r Run) Chain(warps int64, imbalance, barrier float64, waits Waits) float64 {
	w := &walk{Run: r, waits: waits, barrier: barrier, ready: make([]float64, len(r.Outline.Values)), abreast: 1}
	w.region(nil, 0, len(r.Blocks)-1, func(runs int64) float64 {
		if runs == warps {
			return 1
		}
		return Times(float64(runs)/float64(warps), imbalance)
	})
	return w.finish
}

// Times is a product that Go may not fuse with a sum, as it would on some platforms.
func Times(a, b float64) float64 { return float64(a * b) }

// walk follows one warp, which issues each instruction as soon as its operands are ready.
type walk struct {
	Run
	waits   Waits
	barrier float64
	// ready is when each value is, and for an array in registers, when its latest element is.
	ready []float64
	// Nothing issues before floor. So far the last issue is at latest, and the last result at finish.
	floor, latest, finish float64
	stores                []store
	// filling are the stores to arrays in registers that the next round of their loop does not wait for.
	filling []store
	abreast int
}

type store struct {
	pointer
	at float64
}

// region walks the blocks of one round of a loop, or of the function. share says
// how many times the warp runs a block that all warps together run so often.
func (w *walk) region(in *loop, first, last int, share func(runs int64) float64) {
	for i := first; i <= last; i++ {
		switch inner := w.Blocks[i].loop.within(in); {
		case inner != in:
			w.loop(inner, share(w.Warps[i]))
			i = inner.last
		case w.Warps[i] > 0:
			w.block(i, share(w.Warps[i]))
		}
	}
}

// mostAbreast bounds the rounds of nested loops that are walked one by one.
const mostAbreast = 32

// loop walks as many rounds as overlap, and takes the rest to go the same way.
func (w *walk) loop(l *loop, rounds float64) {
	if rounds == 0 {
		return
	}
	together := max(min(l.abreast, int(math.Ceil(rounds)), mostAbreast/w.abreast), 1)
	batches := rounds / float64(together)
	if batches > 1 {
		w.floor = w.finish
	}
	start, around := w.floor, w.abreast
	w.abreast *= together
	for range together {
		w.region(l, l.first, l.last, func(runs int64) float64 { return Times(min(batches, 1), float64(runs)/float64(w.Warps[l.first])) })
	}
	for _, s := range w.filling {
		w.ready[s.base] = max(w.ready[s.base], s.at)
	}
	w.filling = w.filling[:0]
	if w.abreast = around; batches > 1 {
		if l.counter != 0 && !l.whole {
			w.finish = max(w.finish, start+loopCost.Latency)
		}
		w.finish += Times(w.finish-start, batches-1)
		w.floor = w.finish
	}
}

func (w *walk) block(index int, share float64) {
	b := &w.Blocks[index]
	for i := range b.Instrs {
		in := &b.Instrs[i]
		start, latency := w.start(in), in.Latency
		switch {
		case b.loop != nil && in.varies&b.loop.bit == 0 && !b.loop.whole: // done before the loop
			continue
		case in.InRegisters && in.stores():
			w.storeInRegisters(in.target, start)
		case in.InRegisters:
		case in.Address > 0:
			if latency = w.waits(in, w.abreast); in.stores() {
				w.stored(in.target, start)
			}
		}
		end := start + Times(latency, share)
		w.ready[in.Result], w.latest, w.finish = end, max(w.latest, start), max(w.finish, end)
		if in.Op == bytecode.Barrier || in.Op == bytecode.Gate {
			w.floor = w.latest + Times(w.barrier, share)
		}
	}
	if b.branches {
		w.floor = w.latest + Times(branchCost.Latency, share)
	}
	w.finish = max(w.finish, w.floor)
}

// start is the earliest that an instruction can issue. Value 0 stands for a struct on its way from or to memory.
func (w *walk) start(in *Instr) float64 {
	start := w.floor
	for _, v := range in.Args {
		start = max(start, w.ready[v])
	}
	switch {
	case in.Op == bytecode.Extract || in.Op == bytecode.Put || in.Op == bytecode.Insert:
		start = max(start, w.ready[0])
	case in.loads() && !in.InRegisters:
		for _, s := range w.stores {
			if in.target.waitsFor(s.pointer) {
				start = max(start, s.at)
			}
		}
	}
	return start
}

func (w *walk) storeInRegisters(p pointer, at float64) {
	if p.steps {
		w.filling = append(w.filling, store{p, at})
	} else {
		w.ready[p.base] = at
	}
}

func (w *walk) stored(p pointer, at float64) {
	for i := range w.stores {
		if w.stores[i].pointer == p {
			w.stores[i].at = at
			return
		}
	}
	w.stores = append(w.stores, store{p, at})
}
