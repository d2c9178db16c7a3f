// Package bytecode is the code that compile writes and vm runs. A value that is
// the same for all the lanes of a warp lives in a scalar register, and any other
// in a vector register of 32 lanes; host code has only scalars.
//
// Registers have a width but no type. A number narrower than 32 bits is held
// extended to 32, and a scalar register holds a 32-bit value zero-extended.
package bytecode

import (
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/types"
)

// Reg is a register: its byte offset in the frame, a multiple of 8, plus its kind.
type Reg uint32

// The kinds of register.
const (
	Scalar Reg = iota
	Vector32
	Vector64
)

// Offset is where the register starts in the frame.
func (r Reg) Offset() uintptr { return uintptr(r &^ 3) }

// Kind is Scalar, Vector32 or Vector64.
func (r Reg) Kind() Reg { return r & 3 }

// Stride is the distance in bytes between lanes, which is 0 for a scalar.
func (r Reg) Stride() uintptr { return uintptr(r&3) * 4 }

// Instr is an instruction. Each Op says which fields it uses; what is needed
// less often is in the instruction's Site.
type Instr struct {
	Op Op
	// Form picks the lane loop of Lanes, Compare and Split.
	Form Form
	// Rep is the type of what is moved, and Index that of an address's index.
	Rep, Index types.Rep
	// Mode is a variant of the operation.
	Mode uint8
	// Masked makes Lanes, Compare and ThreadIndex keep D in waiting lanes.
	// Without it, the compiler has shown that no waiting lane needs D.
	Masked        bool
	D, A, B, C, E Reg
	Imm, Alt      int32
	// Cost is the work of the straight code that ends with this jump or return.
	Cost int32
	Site *Site

	// The rest belongs to the machine that runs the code.

	// Routine is where the threaded loop runs it, and Kept is all ones if it is Masked.
	Routine uintptr
	Kept    uint32
	// Misses counts the accesses that followed none of their Patterns.
	Misses   uint32
	Patterns unsafe.Pointer
	// Runs counts the warps that have been charged here in this launch, Lanes their active
	// lanes, and Parted those that went both ways.
	Runs, Lanes, Parted int64
}

// Op is an operation. Unless it says otherwise, it acts only for active lanes.
// The scalar arithmetic, branches, loads and stores are in arithmetic.go.
type Op uint16

// Operations that the scalar loop runs, unless they need attention.
const (
	Jump         Op = generatedOps + iota // go to Imm
	EnterLoop                             // A = the work so far; go to Imm
	CountUp                               // A += C; go to Imm if A < B as int32, else to Alt
	Sweep                                 // now and then, run rounds of Site.Sweep in lanes, and go to Imm
	Special                               // D = component Imm of blockIdx, blockDim and gridDim, counted as ir does, or a fact of the launch
	CheckDivisor                          // report if the scalar A / B, of type Rep, would trap
	Mark                                  // tell the observer of the Event in Mode; A is the value of a Wrote

	// Operations on vectors.

	Lanes         // D = the arithmetic Form of A, B and C, in all lanes
	Compare       // D = 1 where the comparison Form of A and B holds, else 0, in all lanes
	CheckDivisors // CheckDivisor for each lane
	ThreadIndex   // D = component Imm of threadIdx, or the ThreadRank, in all lanes
	FirstLane     // D = A of the lowest active lane
	ActiveMask    // D = the mask of active lanes

	// Control. Lanes that part wait in a list, and those at the lowest position run.

	Split        // lanes where the comparison Form of A and B holds go to Imm, the rest to Alt
	Leap         // go to Imm and take in the lanes that wait there, but first run any that wait before it
	Call         // D = function Imm of Site.Args
	CallIndirect // D = the function that A points to in every active lane, of Site.Args
	Return       // give A to the caller
	Exit         // leave the kernel; Mode is Explicit for a return statement
	Native       // D = Site.Builtin.Call of Site.Args
	Pure         // D = Site.Builtin.Pure of Site.Args
	Launch       // launch with Site.Args: kernel, &grid, &block, shared bytes, stream, arguments

	// Memory. The stage holds one struct or array for each lane, within a statement.

	Load    // D = the Rep at A + B*Imm + Alt, of which one may be a vector; Mode is Volatile if it may see other threads' writes
	Store   // the Rep at A + B*Imm + Alt = C
	Atomic  // D = the Rep at A + B*Imm + Alt, which the AtomicOp in Mode changes with C and E
	Fetch   // stage = the Imm bytes at A
	Put     // the Imm bytes at A = stage
	Blank   // stage = Imm zero bytes
	Extract // D = the Rep at offset Imm of the stage
	Insert  // the Rep at offset Imm of the stage = A
	Fresh   // the Imm bytes of the variable at A hold nothing
	Alloca  // D = the address of A fresh bytes of host stack, in place of the last from Alloca number Imm

	// Threads that wait for each other.

	Barrier // wait for the block; D = the BarrierOp in Mode over every thread's A
	Gate    // wait for B threads (0 is all) at the block's barrier number A; D = the C of thread E. Mode is Passing to go on at once
	Meet    // wait for the lanes in mask A; D = the WarpOp in Mode of Site.Args
	Fence   // what the lanes have written is seen before what they write next
	Pause   // if atomics and volatile loads keep giving the same values, let others run
)

// InScalarLoop reports whether the scalar loop knows the operation.
func (op Op) InScalarLoop() bool { return op <= Mark }

// Transfers reports whether the operation may change the frame, or make lanes wait.
func (op Op) Transfers() bool {
	return op >= Call && op <= Exit || op == Barrier || op == Gate || op == Meet || op == Pause
}

// Arithmetic reports whether op is D = f(A, B, C), with an entry in Infos.
func (op Op) Arithmetic() bool { return int(op) < len(Infos) }

// Shape has bit n set when operand n (A, B, C) of a lane loop is a scalar.
type Shape uint8

// Form is an arithmetic operation with the Shape of its operands.
type Form uint16

// Forms is the number of forms.
const Forms = len(Infos) << 3

// With is the form of op for operands of a shape.
func (op Op) With(shape Shape) Form { return Form(op)<<3 | Form(shape) }

// Info describes an arithmetic operation.
type Info struct {
	// Wide is set when the result has 64 bits, and WideOperands say the same of each operand.
	Wide         bool
	WideOperands []bool
	// Shapes are those that have a lane loop, with the most scalars first.
	Shapes []Shape
	// Swapped gives the same result with A and B exchanged, if Swaps is set.
	Swapped Op
	Swaps   bool
	// Branch goes to Imm if this comparison holds, else to Alt. It is 0 for other operations.
	Branch Op
	// Work and LaneWork are the weights of the scalar and the vector form.
	Work, LaneWork int32
}

// ByConstant is what a division becomes once its divisor is a constant.
var ByConstant = map[Op]Op{DivI32: DivI32ByConstant, RemI32: RemI32ByConstant, DivU32: DivU32ByConstant, RemU32: RemU32ByConstant}

// The Modes of an Exit, of a Load and of a Gate.
const (
	Explicit = 1
	Volatile = 1
	Passing  = 1
)

// ThreadRank is the component of ThreadIndex that counts through the block.
const ThreadRank = 3

// The facts of a launch that Special gives.
const (
	Cooperative = 12 + iota
	DynamicSharedBytes
)

// AtomicOp is the Mode of an Atomic.
type AtomicOp = uint8

// The atomic operations. Unread is added when nothing uses the result.
const (
	AtomicAdd AtomicOp = iota
	AtomicSub
	AtomicExch
	AtomicMin
	AtomicMax
	AtomicInc
	AtomicDec
	AtomicCAS
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicAddHalf // of one 16-bit float, or of the two in a word
	AtomicAddBFloat16
	Unread AtomicOp = 1 << 7
)

// BarrierOp is the Mode of a Barrier.
type BarrierOp = uint8

// The barriers.
const (
	BarrierPlain BarrierOp = iota
	BarrierCount
	BarrierAnd
	BarrierOr
	BarrierGrid // also waits for every other block
)

// WarpOp is the Mode of a Meet.
type WarpOp = uint8

// The operations at which lanes meet.
const (
	SyncWarp WarpOp = iota
	Ballot
	Any
	All
	MatchAny
	MatchAll
	Shuffle
	ShuffleUp
	ShuffleDown
	ShuffleXor
	Collective // Site.Builtin
	Reduce     // plus the AtomicOp that combines the lanes
)

// Event is the Mode of a Mark.
type Event = uint8

// The events.
const (
	Step  Event = iota // a statement or condition begins
	Land               // lanes that jumped have arrived
	Enter              // one of the learner's functions begins
	Leave              // it ends
	Wrote              // Site.Variable was given a value
	Line               // a statement of the host begins; Site.Args hold Site.Told
	Break              // the same, for one at which the Program Breaks

	// These are only in a Program that Explains, and have a Site.Flow.

	Calls   // a call that is not inlined comes next
	Returns // such a call ends
	Offers  // lanes come to a Meet, whose mask is A
	Takes   // they have its result
	Passes  // the host is about to launch a kernel
	Begins  // Site.Stretch begins. This is only counted, and is in no code.

	// OfHost is added to each event in the host's code, which no block's watcher hears.
	OfHost Event = 0x80
)
