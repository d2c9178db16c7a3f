package vm

import (
	"math"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/minifloat"
	"github.com/warpglass/warpglass/sim/internal/native"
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
		if op == bytecode.AtomicAdd && in.Rep.Float() && a.cells[lane] != nil {
			value = addFloats(in.Rep, m.memory.Find(a.Addresses[lane]).Space, old, get(r, in.C, lane))
		}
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

// combine is what an atomic operation stores, unless it adds floats or doubles.
func combine(op bytecode.AtomicOp, rep types.Rep, old, x, y uint64) uint64 {
	switch op {
	case bytecode.AtomicAdd:
		return old + x
	case bytecode.AtomicAddHalf:
		return addPairs(minifloat.Half, old, x)
	case bytecode.AtomicAddBFloat16:
		return addPairs(minifloat.BFloat16, old, x)
	case bytecode.AtomicSub:
		return old - x
	case bytecode.AtomicMin, bytecode.AtomicMax:
		less := x < old
		if rep.Signed() {
			less = int64(rep.Wrap(x)) < int64(rep.Wrap(old))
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

// flushed makes a subnormal float zero, as the atomic adder of global memory does.
func flushed(bits uint32, space memory.Space) float32 {
	const sign, exponent = 1 << 31, 0xff << 23
	if bits&exponent == 0 && space != memory.Shared {
		bits &= sign
	}
	return math.Float32frombits(bits)
}

func addFloats(rep types.Rep, space memory.Space, a, b uint64) uint64 {
	if rep == types.F32 {
		sum := flushed(math.Float32bits(flushed(uint32(a), space)+flushed(uint32(b), space)), space)
		if sum != sum {
			sum = native.DeviceNaN
		}
		return uint64(math.Float32bits(sum))
	}
	x, y := math.Float64frombits(a), math.Float64frombits(b)
	if math.IsNaN(x + y) {
		return math.Float64bits(doubleNaN(x, y, 0))
	}
	return math.Float64bits(x + y)
}

func addPairs(f minifloat.Format, a, b uint64) (sums uint64) {
	for shift := 0; shift < 32; shift += 16 {
		sums |= uint64(f.Nearest(f.Value(uint32(a>>shift))+f.Value(uint32(b>>shift)))) << shift
	}
	return sums
}
