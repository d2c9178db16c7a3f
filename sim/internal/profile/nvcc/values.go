package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// analysis is a Code on its way.
type analysis struct {
	*Code
	// definitions, uses and facts are by value.
	definitions [][]definition
	uses        []int
	users       []*Instr // the last of each
	facts       []fact
	// inMemory marks the slots that cannot be registers.
	inMemory []bool
}

type definition struct {
	*Instr
	block int
}

// fact is what is known of a value.
type fact struct {
	// varies are the loops in which it changes, and steps those of them in which it
	// changes by constants, which cost nothing once the loop is unrolled.
	varies, steps loopSet
	// fixed is set if unrolling makes it a constant, or a constant way into a variable.
	fixed bool
	// base is the parameter or the variable's address that it comes from, if it is a pointer.
	base int
	// block is where it was last written, counted from 1.
	block int
}

// pointer is what is known of an access's address.
type pointer struct {
	base int
	// apart is set if nothing with another base can lead to the same bytes.
	apart bool
	// steps is set if it is a constant way from the address of the round before.
	steps bool
}

// mayMeet reports whether two accesses could touch the same bytes.
func (p pointer) mayMeet(other pointer) bool { return p.base == other.base || !p.apart && !other.apart }

// waitsFor reports whether a load must be issued after a store.
func (p pointer) waitsFor(store pointer) bool {
	return p.mayMeet(store) && (p.base != store.base || !p.steps || !store.steps)
}

func newAnalysis(c *Code) *analysis {
	n := len(c.Outline.Values)
	a := &analysis{Code: c, definitions: make([][]definition, n), uses: make([]int, n), users: make([]*Instr, n), facts: make([]fact, n), inMemory: make([]bool, n)}
	for i, in := range c.all() {
		a.definitions[in.Result] = append(a.definitions[in.Result], definition{in, i})
		for _, v := range in.Args {
			a.uses[v], a.users[v] = a.uses[v]+1, in
		}
	}
	a.definitions[0] = nil
	return a
}

func (in *Instr) pure() bool {
	return in.Op.Arithmetic() || in.Op == bytecode.Pure || in.Op == bytecode.Special || in.Op == bytecode.ThreadIndex
}

// constant is the number that a value always has, if it is an integer made of constants.
func (a *analysis) constant(v int) (int64, bool) { return a.constantWithin(v, mostDepth) }

func (a *analysis) constantWithin(v, depth int) (int64, bool) {
	switch value := a.Outline.Values[v]; {
	case value.Constant && value.Wide:
		return int64(value.Bits), true
	case value.Constant:
		return int64(int32(value.Bits)), true
	case depth == 0 || len(a.definitions[v]) != 1 || value.Param != nil:
		return 0, false
	}
	return evaluate(a.definitions[v][0].Operation, func(arg int) (int64, bool) { return a.constantWithin(arg, depth-1) })
}

// evaluate does the integer arithmetic that loops count with, on small numbers.
func evaluate(op *bytecode.Operation, operand func(int) (int64, bool)) (result int64, ok bool) {
	if !op.Op.Arithmetic() {
		return 0, false
	}
	x, ok := operand(op.Args[0])
	y, known := operand(op.Args[len(op.Args)-1]) // which is the divisor of a division by a constant too
	if !ok || !known {
		return 0, false
	}
	var holds bool
	switch op.Op {
	case bytecode.Move32, bytecode.Move64, bytecode.ExtendI32, bytecode.ExtendU32, bytecode.Truncate:
		return x, true
	case bytecode.Add32, bytecode.Add64:
		return x + y, true
	case bytecode.Sub32, bytecode.Sub64:
		return x - y, true
	case bytecode.Mul32, bytecode.Mul64:
		return x * y, true
	case bytecode.Shl32, bytecode.Shl64:
		return x << (y & 63), true
	case bytecode.ShrI32, bytecode.ShrU32, bytecode.ShrI64, bytecode.ShrU64:
		return x >> (y & 63), true
	case bytecode.DivI32ByConstant, bytecode.DivU32ByConstant:
		return x / y, true
	case bytecode.LtI32, bytecode.LtU32, bytecode.LtI64, bytecode.LtU64:
		holds = x < y
	case bytecode.LeI32, bytecode.LeU32, bytecode.LeI64, bytecode.LeU64:
		holds = x <= y
	case bytecode.GtI32, bytecode.GtU32, bytecode.GtI64, bytecode.GtU64:
		holds = x > y
	case bytecode.GeI32, bytecode.GeU32, bytecode.GeI64, bytecode.GeU64:
		holds = x >= y
	case bytecode.NeI32, bytecode.NeI64:
		holds = x != y
	default:
		return 0, false
	}
	if holds {
		result = 1
	}
	return result, true
}

// factOf is what is known of a value that a block reads.
func (a *analysis) factOf(v, block int) fact {
	value, written := a.Outline.Values[v], a.definitions[v]
	switch {
	case len(written) == 0 && value.Wide:
		return fact{fixed: value.Param == nil, base: v}
	case len(written) == 0:
		return fact{fixed: value.Param == nil}
	}
	f := a.facts[v]
	if len(written) == 1 && value.Param == nil || f.block == block+1 {
		// Of the loops that it was written in, only those around this block still matter.
		for l := a.Blocks[max(f.block-1, 0)].loop; l != nil && !l.holds(block); l = l.outer {
			if f.varies&l.bit != 0 {
				f = fact{varies: l.outer.nest(), base: f.base}
			}
		}
		return f
	}
	merged := fact{base: f.base}
	for l := a.Blocks[block].loop; l != nil; l = l.outer {
		switch {
		case l.counter == v:
			return a.counterOf(l)
		case a.writtenIn(l, v):
			merged.varies |= l.bit
		}
	}
	return merged
}

func (a *analysis) counterOf(l *loop) fact {
	if l.whole {
		return fact{varies: l.bit, steps: l.bit, fixed: true}
	}
	f := fact{varies: l.nest()}
	if l.steady && l.unrolled > 1 {
		f.steps = l.bit
	}
	return f
}

// combine is what is known of a sum of some values.
func (a *analysis) combine(values []int, block int) (sum fact) {
	sum.fixed = true
	var jumps loopSet
	for _, v := range values {
		f := a.factOf(v, block)
		sum.varies, jumps, sum.fixed, sum.base = sum.varies|f.varies, jumps|f.varies&^f.steps, sum.fixed && f.fixed, cmp.Or(sum.base, f.base)
	}
	sum.steps = sum.varies &^ jumps
	return sum
}

// follow goes through the function, and finds what each operation costs and in which loops it must be done.
func (a *analysis) follow() {
	for i, in := range a.all() {
		in.Cost = a.cost(in)
		result := fact{varies: a.Blocks[i].loop.nest()}
		switch in.varies = result.varies; {
		case in.Address > 0:
			result = a.access(in, i)
		case in.pure():
			result = a.compute(in, i)
		case in.Op == bytecode.Call || in.Op == bytecode.CallIndirect:
			a.escape(in.Args, i)
			if in.Op == bytecode.Call {
				a.Calls = append(a.Calls, in)
			}
		}
		result.block = i + 1
		a.facts[in.Result] = result
	}
	for _, in := range a.all() {
		if in.Address > 0 && a.Outline.Values[in.target.base].Slot != nil && !a.inMemory[in.target.base] {
			in.InRegisters, in.Cost = true, Cost{}
		}
	}
}

// escape keeps in memory the arrays that some values point into.
func (a *analysis) escape(values []int, block int) {
	for _, v := range values {
		a.inMemory[a.factOf(v, block).base] = true
	}
}

func (a *analysis) compute(in *Instr, block int) fact {
	f := a.combine(in.Args, block)
	switch {
	case len(in.Args) == 0: // threadIdx and the like
		f.fixed = false
	case f.fixed:
		in.Cost = Cost{}
	case !a.linear(in, block):
		if by, ok := bytecode.ByConstant[in.Op]; ok && a.factOf(in.Args[1], block).fixed { // as unrolling makes it
			in.Cost = costs[by]
		}
		f.steps, f.base = 0, 0
	}
	if in.varies = f.varies &^ f.steps; in.Result == 0 {
		in.varies = f.varies
	} else if len(a.definitions[in.Result]) > 1 && !a.counts(in, block) {
		// A variable is changed in every round, even by a constant.
		in.varies, f.varies, f.steps = a.Blocks[block].loop.nest(), a.Blocks[block].loop.nest(), 0
	}
	if a.counts(in, block) || in.Result != 0 && a.uses[in.Result] == 0 {
		in.Cost = Cost{}
	}
	return f
}

// counts reports whether an operation is the step of its loop's counter.
func (a *analysis) counts(in *Instr, block int) bool {
	l := a.Blocks[block].loop
	return l != nil && l.counter != 0 && l.counter == in.Result
}

// linear reports whether a constant change in an operand makes a constant change in the result.
func (a *analysis) linear(in *Instr, block int) bool {
	switch in.Op {
	case bytecode.Mul32, bytecode.Mul64, bytecode.Shl32, bytecode.Shl64:
		return a.factOf(in.Args[1], block).fixed || a.factOf(in.Args[0], block).fixed && in.Op != bytecode.Shl32 && in.Op != bytecode.Shl64
	case bytecode.Move32, bytecode.Move64, bytecode.ExtendI32, bytecode.ExtendU32, bytecode.Truncate,
		bytecode.OffsetI32, bytecode.OffsetU32, bytecode.OffsetU64:
		return true
	}
	return isSum(in.Op)
}

// access follows a load, a store or an atomic.
func (a *analysis) access(in *Instr, block int) fact {
	address, l := a.combine(in.Args[:in.Address], block), a.Blocks[block].loop
	base := a.Outline.Values[a.factOf(in.Args[0], block).base]
	in.target = a.targetOf(in, block)
	in.target.steps = l != nil && address.steps&l.bit != 0
	in.InRow = in.target.steps && in.Scale == 4 && in.Rep.Size() == 4 && !in.Site.Volatile && a.walksRow(in, block)
	in.Fixed = address.fixed && base.Slot == nil || base.Param != nil && base.Param.Type.Kind == types.Class
	a.inMemory[in.target.base] = a.inMemory[in.target.base] || !address.fixed || in.Site.Volatile
	a.escape(in.Args[in.Address:], block)
	if in.Address > 1 && !address.fixed && (l == nil || address.varies&^address.steps&l.bit != 0) {
		in.Issue += addressCost.Issue
	}
	if in.loads() && !in.Site.Volatile {
		in.varies = address.varies | a.changesIn(l, in.target)
	}
	return fact{varies: in.varies}
}

// walksRow reports whether only the last subscript of an access changes in its loop, and that by one a round.
func (a *analysis) walksRow(in *Instr, block int) bool {
	l, last := a.Blocks[block].loop, in.Args[in.Address-1]
	if !l.byOne || a.combine(in.Args[:in.Address-1], block).varies&l.bit != 0 {
		return false
	}
	sum := a.definitions[last]
	return last == l.counter || len(sum) == 1 && sum[0].Op == bytecode.Add32 && slices.Contains(sum[0].Args, l.counter)
}

func (a *analysis) targetOf(in *Instr, block int) pointer {
	v := a.factOf(in.Args[0], block).base
	base := a.Outline.Values[v]
	return pointer{base: v, apart: base.Constant || base.Slot != nil || base.Param != nil && ownsItsBytes(base.Param)}
}

// ownsItsBytes reports whether a parameter is a struct, or a __restrict__ pointer.
// That word changes no result, so only the source has it.
func ownsItsBytes(param *ir.Local) bool {
	if param.Type.Kind == types.Class || param.Span.File == nil {
		return param.Type.Kind == types.Class
	}
	return strings.HasSuffix(strings.TrimRight(param.Span.File.Text[:param.Span.Start], "_ \t\r\n"), "restrict")
}

// changesIn finds the loops, from one outward, that may change what a load reads.
func (a *analysis) changesIn(l *loop, load pointer) loopSet {
	for ; l != nil; l = l.outer {
		for i, in := range a.instrs(l.first, l.last) {
			if in.fences() || in.stores() && load.mayMeet(a.targetOf(in, i)) {
				return l.nest()
			}
		}
	}
	return 0
}
