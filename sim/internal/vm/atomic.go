package vm

import (
	"math"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/trace"
)

// atomic lets the lanes take their turns, lowest first.
func (m *Machine) atomic(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	op := in.Mode &^ bytecode.Unread
	mask := s.active
	if in.Mode == bytecode.AtomicAdd|bytecode.Unread && in.Rep.Size() == 4 {
		if mask = m.addLanes(s, in, r); mask == 0 {
			return
		}
	}
	a := m.beginIndexed(s, in, r, trace.Atomic, mask)
	for lane := range bytecode.EachLane(mask) {
		old := bytecode.Decode(a.cells[lane])
		value := combine(op, in.Rep, old, get(r, in.C, lane), get(r, in.E, lane))
		if a.followed {
			encode(a.Before(lane), old)
		}
		encode(a.cells[lane], value)
		a.noteAfter(lane)
		set(r, in.D, lane, old)
		if op == in.Mode {
			s.spin.saw(a.Addresses[lane], old)
		}
	}
	m.finish(a)
}

// combine is what an atomic operation stores.
func combine(op bytecode.AtomicOp, rep types.Rep, old, x, y uint64) uint64 {
	switch op {
	case bytecode.AtomicAdd:
		return add(rep, old, x)
	case bytecode.AtomicSub:
		return old - x
	case bytecode.AtomicMin, bytecode.AtomicMax:
		less := x < old
		if rep.Signed() {
			less = int64(bytecode.Extended(x, rep)) < int64(bytecode.Extended(old, rep))
		}
		if less != (op == bytecode.AtomicMin) {
			return old
		}
	case bytecode.AtomicInc:
		return (old + 1) * uint64(bit(old < x))
	case bytecode.AtomicDec:
		if old != 0 && old <= x {
			return old - 1
		}
	case bytecode.AtomicCAS:
		if old == x {
			return y
		}
		return old
	case bytecode.AtomicAnd:
		return old & x
	case bytecode.AtomicOr:
		return old | x
	case bytecode.AtomicXor:
		return old ^ x
	}
	return x
}

func add(rep types.Rep, a, b uint64) uint64 {
	switch rep {
	case types.F32:
		sum := math.Float32frombits(uint32(a)) + math.Float32frombits(uint32(b))
		if sum != sum {
			sum = gpuNaN
		}
		return uint64(math.Float32bits(sum))
	case types.F64:
		x, y := math.Float64frombits(a), math.Float64frombits(b)
		if math.IsNaN(x + y) {
			return math.Float64bits(doubleNaN(x, y, 0))
		}
		return math.Float64bits(x + y)
	}
	return a + b
}
