package compile

import (
	"iter"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// reg is a register before the frame is laid out. Zero is none.
type reg int32

type regInfo struct {
	wide bool
	// preset registers have their value from entry on: constants, the addresses
	// of slots, and parameters.
	preset   bool
	constant bool
	bits     uint64
	// vector is set if lanes can differ, and local if it may point to memory of
	// which each lane has its own.
	vector, local bool
	// fetched is set if lanes may have read it from memory, so that it follows no pattern.
	fetched bool
	// defs and uses are counted by count. Every use of a register with one
	// definition comes after that definition, so its value can be trusted.
	defs, uses int32
	at         bytecode.Reg
}

// instr is a bytecode.Instr whose operands are a list: A, B, C and E, then Site.Args.
type instr struct {
	op         bytecode.Op
	d          reg
	args       []reg
	rep, index types.Rep
	mode       uint8
	imm, alt   int32
	// terms belong to a Load, a Store or an Atomic until selectAddresses, and
	// args are then the base, their indexes, and the values.
	terms []term
	// steady marks a host Load of a pointer by library code, such as a vector's own.
	steady bool
	site   *bytecode.Site
	// usesValue marks a read of a variable that needs it to have been written.
	usesValue bool
}

// pure reports whether the instruction only computes d, from its operands and the thread.
func (in *instr) pure() bool {
	return in.op.Arithmetic() || in.op == bytecode.Special || in.op == bytecode.ThreadIndex
}

func (in *instr) isMove() bool { return in.op == bytecode.Move32 || in.op == bytecode.Move64 }

// block is straight code. Its last instruction is a jump, a return, or a
// comparison with no d that goes to next[0] if it holds and else to next[1].
type block struct {
	code  []*instr
	next  []*block
	index int
	// entered is set once code that may run goes here, and jumpedTo if by a
	// break or a continue.
	entered, jumpedTo bool
	// searched stands for the latest search that came here.
	searched *int8
	// liveIn and liveOut hold the registers that are read before being written.
	liveIn, liveOut set
	// Lanes may wait at this block while those from waitsFrom up to it run.
	waitsFrom int
	// needed are the registers that waiting lanes may need while this block runs,
	// and nextWaiter the first block at which such lanes may be.
	needed     set
	nextWaiter int
	// sweep is set on the first block of a loop's body, if the loop may run in lanes.
	sweep *sweep
}

func (b *block) last() *instr { return b.code[len(b.code)-1] }

// loop is a for, while or do: the blocks after entry, up to and including last.
type loop struct {
	entry, last *block
	clock       reg
	site        *bytecode.Loop
	// counted is set if only its counter can end it.
	counted bool
}

// function is a function on its way to bytecode. Its blocks are in source order,
// which is the order in which parted lanes run.
type function struct {
	index     int // among the program's
	onDevice  bool
	blocks    []*block
	regs      []regInfo
	constants map[regInfo]reg
	params    []reg
	varying   []reg  // the registers that are given as vectors
	addresses []reg  // of out.Slots
	loops     []loop // inner before outer
	takes     []int  // the functions whose addresses it takes
	// crossing are the registers that live from one block to another, and
	// crossingAt is the place of each in a set, or -1.
	crossing   []reg
	crossingAt []int
	out        bytecode.Func
}

func (f *function) newReg(info regInfo) reg {
	f.regs = append(f.regs, info)
	return reg(len(f.regs) - 1)
}

func (f *function) temp(wide bool) reg { return f.newReg(regInfo{wide: wide}) }

func (f *function) constant(wide bool, value uint64) reg {
	if !wide {
		value = uint64(uint32(value))
	}
	info := regInfo{wide: wide, preset: true, constant: true, bits: value, defs: 1}
	if f.constants[info] == 0 {
		f.constants[info] = f.newReg(info)
	}
	return f.constants[info]
}

func (f *function) small(value int64) reg { return f.constant(false, uint64(value)) }

func (f *function) moveTo(d, from reg, site *bytecode.Site) *instr {
	return &instr{op: byWidth(f.regs[d].wide, bytecode.Move32, bytecode.Move64), d: d, args: []reg{from}, site: site}
}

// instrs visits every instruction in order.
func (f *function) instrs() iter.Seq2[*block, *instr] {
	return func(yield func(*block, *instr) bool) {
		for _, b := range f.blocks {
			for _, in := range b.code {
				if !yield(b, in) {
					return
				}
			}
		}
	}
}

func byWidth(wide bool, narrowOp, wideOp bytecode.Op) bytecode.Op {
	if wide {
		return wideOp
	}
	return narrowOp
}

func isWide(t *types.Type) bool    { return t.Rep().Size() == 8 }
func isPointer(t *types.Type) bool { return t.Kind == types.Pointer || t.IsReference() }
func isScalar(t *types.Type) bool  { return t.Rep() != types.NoRep }
