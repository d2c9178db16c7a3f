package nvcc

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
)

// loopSet has bit n for the loop at depth n around some code.
type loopSet uint64

// loop is the blocks from first to last, which is its test.
type loop struct {
	first, last int
	outer       *loop
	bit         loopSet
	// counter is the value that counts its rounds, if there is one and nothing else ends the loop.
	counter int
	// rounds is how many it has, if that is a constant.
	rounds int
	// steady is set if the counter grows by a constant, and byOne if that is 1.
	steady, byOne bool
	// unrolled is how many rounds share one test, and whole is set if all do.
	unrolled int
	whole    bool
	// abreast is how many rounds can be under way at once.
	abreast int
	size    int // in operations, once unrolled
}

func (l *loop) holds(block int) bool { return l.first <= block && block <= l.last }

// nest is a loop and those around it.
func (l *loop) nest() loopSet {
	if l == nil {
		return 0
	}
	return l.bit<<1 - 1
}

// within is the loop directly inside outer that is or holds l, or else outer itself.
func (l *loop) within(outer *loop) *loop {
	for l != outer && l.outer != outer {
		l = l.outer
	}
	return l
}

func (a *analysis) findLoops() {
	for _, extent := range slices.Backward(a.Outline.Loops) {
		l := &loop{first: extent.Entry + 1, last: extent.Last, bit: 1, unrolled: 1, abreast: 1}
		if !a.repeats(l) {
			continue
		}
		if l.outer = a.Blocks[l.first].loop; l.outer != nil {
			l.bit = max(l.outer.bit<<1, l.outer.bit) // the deepest loops share the last
		}
		for i := l.first; i <= l.last; i++ {
			a.Blocks[i].loop = l
		}
		a.loops = append(a.loops, l)
	}
	slices.Reverse(a.loops)
	for _, l := range a.loops {
		a.findCounter(l)
		a.unroll(l)
	}
}

// repeats is false for the do-while(0) of a macro.
func (a *analysis) repeats(l *loop) bool {
	for _, s := range a.Outline.Stretches[l.first : l.last+1] {
		if last := s.Simplified[len(s.Simplified)-1]; slices.Contains(s.Next, l.first) &&
			(len(s.Next) == 1 || !a.isZero(last.Args[0]) || !a.isZero(last.Args[1])) {
			return true
		}
	}
	return false
}

func (a *analysis) isZero(v int) bool {
	n, ok := a.constant(v)
	return ok && n == 0
}

// findCounter looks for the i of for (i = a; i < b; i += c), with any other comparison or step.
func (a *analysis) findCounter(l *loop) {
	for _, s := range a.Outline.Stretches[l.first:l.last] {
		if slices.ContainsFunc(s.Next, func(next int) bool { return !l.holds(next) }) {
			return
		}
	}
	next, test := a.Outline.Stretches[l.last].Next, a.Blocks[l.last].Instrs
	if len(next) != 2 {
		return
	}
	compare := test[len(test)-1]
	for side, v := range compare.Args {
		start, step := a.startAndStep(l, v)
		if step == nil || a.Outline.Values[v].Volatile || !a.invariant(l, compare.Args[1-side], mostDepth) {
			continue
		}
		by := step.Args[len(step.Args)-1]
		if by == v {
			by = step.Args[0]
		}
		amount, constant := a.constant(by)
		l.counter, l.steady = v, constant && isSum(step.Op)
		l.byOne = l.steady && amount == 1
		// nvcc cannot count the rounds of i += blockDim.x, which is unsigned and so may wrap.
		if l.steady || isSum(step.Op) && !a.writtenIn(l, by) {
			l.unrolled = leastUnrolled
		}
		if start != nil {
			l.rounds = a.countRounds(start, step, compare.Operation, next[0] == l.first)
		}
		return
	}
}

func isSum(op bytecode.Op) bool {
	return op == bytecode.Add32 || op == bytecode.Sub32 || op == bytecode.Add64 || op == bytecode.Sub64
}

// startAndStep finds the one operation in a loop that changes a value, from its own last, and the last before the loop.
func (a *analysis) startAndStep(l *loop, v int) (start, step *Instr) {
	for _, d := range a.definitions[v] {
		switch {
		case d.block < l.first:
			start = d.Instr
		case d.block > l.last:
		case step != nil || a.Blocks[d.block].loop != l || !d.Op.Arithmetic() || !slices.Contains(d.Args, v):
			return nil, nil
		default:
			step = d.Instr
		}
	}
	if step != nil && slices.ContainsFunc(step.Args, func(arg int) bool { return arg != v && !a.invariant(l, arg, mostDepth) }) {
		return nil, nil
	}
	return start, step
}

func (a *analysis) writtenIn(l *loop, v int) bool {
	return slices.ContainsFunc(a.definitions[v], func(d definition) bool { return l.holds(d.block) })
}

// mostDepth bounds a search through the operands of operands.
const mostDepth = 6

// invariant reports whether a value is the same in every round of a loop.
func (a *analysis) invariant(l *loop, v, depth int) bool {
	if !a.writtenIn(l, v) {
		return true
	}
	d := a.definitions[v][0]
	return depth > 0 && len(a.definitions[v]) == 1 && (d.pure() || d.Op == bytecode.Load) &&
		!slices.ContainsFunc(d.Args, func(arg int) bool { return !a.invariant(l, arg, depth-1) })
}

// How far nvcc unrolls, going by its output for the programs of the corpus.
const (
	leastUnrolled = 4
	mostUnrolled  = 16
	// A loop is unrolled whole up to one size, and in part up to another.
	wholeSize, partSize = 800, 200
	// loadsAbreast is how many loads it issues before it waits for the first.
	loadsAbreast = 16
)

// countRounds runs a counter from its start. It gives 0 unless all is constant, and the rounds are few.
func (a *analysis) countRounds(start, step *Instr, test *bytecode.Operation, whileTrue bool) int {
	now, ok := evaluate(start.Operation, a.constant)
	operand := func(v int) (int64, bool) {
		if v == step.Result {
			return now, true
		}
		return a.constant(v)
	}
	for rounds := 0; ok && rounds <= wholeSize; rounds++ {
		holds, known := evaluate(test, operand)
		if !known {
			break
		}
		if (holds != 0) != whileTrue {
			return rounds
		}
		now, ok = evaluate(step.Operation, operand)
	}
	return 0
}

func (a *analysis) unroll(l *loop) {
	size, innermost := 0, true
	for i := l.first; i <= l.last; i++ {
		if inner := a.Blocks[i].loop.within(l); inner != l {
			size, innermost, i = size+inner.size, innermost && inner.whole, inner.last
			continue
		}
		for _, in := range a.Blocks[i].Instrs {
			if !slices.Contains(in.Args, l.counter) && (in.Address == 0 || a.Outline.Values[in.Args[0]].Slot == nil) {
				size += int(costOf(in.Operation).Issue)
			}
		}
	}
	asked, pragma := a.unrollingAsked(l)
	switch size = max(size, 1); {
	case asked > 0 && (l.rounds == 0 || asked < l.rounds):
		l.unrolled = asked
	case l.rounds > 0 && (l.rounds*size <= wholeSize || pragma):
		l.unrolled, l.whole = l.rounds, true
	case !innermost || size*l.unrolled > partSize:
		l.unrolled = 1
	case l.steady && size*mostUnrolled <= partSize:
		l.unrolled = mostUnrolled
	}
	l.size = size * l.unrolled
}

var unrollPragma = regexp.MustCompile(`^\s*#\s*pragma\s+unroll[\s(]*(\d*)`)

// unrollingAsked reads the #pragma unroll on the line before a loop, and its number. That changes no result, so only the source has it.
func (a *analysis) unrollingAsked(l *loop) (rounds int, ok bool) {
	test := a.Blocks[l.last].Instrs
	site := test[len(test)-1].Site.Loop
	if site == nil || !site.Span.Visible() {
		return 0, false
	}
	found := unrollPragma.FindStringSubmatch(site.Span.File.WholeLine(site.Span.Line() - 1).Text())
	if found == nil {
		return 0, false
	}
	rounds, _ = strconv.Atoi(found[1]) // 0 if there is none
	return min(rounds, wholeSize), true
}

// planLoops charges each counted loop for its test, and finds how far its rounds overlap.
func (a *analysis) planLoops() {
	for _, l := range a.loops {
		if l.counter == 0 {
			continue
		}
		test := &a.Blocks[l.last].Instrs[len(a.Blocks[l.last].Instrs)-1]
		if test.Cost, test.varies = (Cost{}), l.nest(); !l.whole {
			test.Issue = loopCost.Issue / float64(l.unrolled)
		}
		if slices.ContainsFunc(a.Blocks[l.first:l.last+1], func(b Block) bool { return b.branches || b.loop != l && !b.loop.whole }) {
			continue
		}
		if loads, free := a.freeLoads(l); free {
			l.abreast = max(min(l.unrolled, loadsAbreast/max(loads, 1)), 1)
		}
	}
}

// freeLoads counts the loads of a round, and reports whether they may pass the stores of the round before.
func (a *analysis) freeLoads(l *loop) (loads int, free bool) {
	var stores []pointer
	for _, in := range a.instrs(l.first, l.last) {
		if in.fences() {
			return 0, false
		}
		if in.stores() && !in.InRegisters && !slices.Contains(stores, in.target) {
			stores = append(stores, in.target)
		}
	}
	for i, in := range a.instrs(l.first, l.last) {
		if !in.loads() || in.InRegisters || in.Fixed || in.varies&l.bit == 0 {
			continue
		}
		if slices.ContainsFunc(stores, in.target.waitsFor) {
			return 0, false
		}
		copies := 1
		for inner := a.Blocks[i].loop; inner != l; inner = inner.outer {
			copies *= inner.abreast
		}
		loads += copies
	}
	return loads, true
}
