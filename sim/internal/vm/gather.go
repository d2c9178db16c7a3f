package vm

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/trace"
)

// reach is a warp's access to one allocation: lane n uses the bytes at
// offset + index[n]*scale, counted from data + n*stride.
type reach struct {
	data                        unsafe.Pointer
	size, stride, offset, scale uint64
	index                       unsafe.Pointer
	indexRep                    types.Rep
	space                       memory.Space
}

var noIndex lanes32

// findReach prepares the fast form of an access. It fails if every lane needs a closer look.
func (m *Machine) findReach(x *reach, s *strand, in *bytecode.Instr, r unsafe.Pointer, use memory.Use) bool {
	base := get(r, in.A, bytecode.Lowest(s.active)) + uint64(in.Alt)
	x.scale, x.index, x.indexRep, x.stride = uint64(in.Imm), at(r, in.B), in.Index, 0
	x.offset = uint64(memory.Pointer(base).Offset())
	switch {
	case in.A.Kind() != bytecode.Scalar:
		// The lanes' pointers serve as indexes, from the start of the first one's allocation.
		x.scale, x.index, x.indexRep = 1, at(r, in.A), types.U64
		x.offset = scaledIndex(in, r, 0) + uint64(in.Alt) - uint64(memory.Pointer(base).ID().Start())
	case in.B.Kind() == bytecode.Scalar:
		x.offset += scaledIndex(in, r, 0)
		x.index, x.indexRep, x.scale = unsafe.Pointer(&noIndex), types.I32, 0
	}
	if base>>memory.OffsetBits >= uint64(len(m.table)) {
		return false
	}
	a := m.table[base>>memory.OffsetBits]
	x.space = a.Space
	if x.data, x.size = unsafe.Pointer(unsafe.SliceData(a.Data)), a.Reach[use]; a.Space == memory.Local {
		x.data, x.size, x.stride = unsafe.Pointer(unsafe.SliceData(m.localData(a))), uint64(a.Size), uint64(a.Size)
	}
	return true
}

// loadLanes does a Load that follows no pattern for the lanes where it is plainly legal, and gives the rest.
func (m *Machine) loadLanes(s *strand, in *bytecode.Instr, r unsafe.Pointer) (rest uint32) {
	var x reach
	if !m.findReach(&x, s, in, r, m.reads) {
		return s.active
	}
	switch d := at(r, in.D); in.Rep {
	case types.I8:
		return gatherBy[int8](&x, (*lanes32)(d), s.active)
	case types.U8:
		return gatherBy[uint8](&x, (*lanes32)(d), s.active)
	case types.I16:
		return gatherBy[int16](&x, (*lanes32)(d), s.active)
	case types.U16:
		return gatherBy[uint16](&x, (*lanes32)(d), s.active)
	case types.I64, types.U64, types.F64:
		return gatherBy[uint64](&x, (*lanes64)(d), s.active)
	default:
		if x.gatherWords((*lanes32)(d), s.active) {
			return 0
		}
		return gatherBy[uint32](&x, (*lanes32)(d), s.active)
	}
}

// gatherWords does the commonest gather with vector instructions, and reports whether this is one, and legal in every lane.
func (x *reach) gatherWords(d *lanes32, mask uint32) bool {
	if !hasVectors || x.scale != 4 || x.stride != 0 || x.indexRep != types.I32 && x.indexRep != types.U32 || !fits(x.offset, x.size, 4) {
		return false
	}
	last := min((x.size-x.offset)/4-1, math.MaxInt32)
	return gatherVectors(d, (*lanes32)(x.index), (*uint32)(unsafe.Add(x.data, x.offset)), uint32(last), mask)
}

// storeLanes is loadLanes for a Store.
func (m *Machine) storeLanes(s *strand, in *bytecode.Instr, r unsafe.Pointer) (rest uint32) {
	var x reach
	if !m.findReach(&x, s, in, r, m.use(trace.Store)) {
		return s.active
	}
	size := in.Rep.Size()
	values := m.vector(r, in.C, size == 8, &m.scratch[1])
	switch size {
	case 1:
		return scatterBy[uint8](&x, (*lanes32)(values), s.active)
	case 2:
		return scatterBy[uint16](&x, (*lanes32)(values), s.active)
	case 8:
		return scatterBy[uint64](&x, (*lanes64)(values), s.active)
	default:
		return scatterBy[uint32](&x, (*lanes32)(values), s.active)
	}
}

// addLanes is loadLanes for a 32-bit atomicAdd whose result is not used.
func (m *Machine) addLanes(s *strand, in *bytecode.Instr, r unsafe.Pointer) (rest uint32) {
	var x reach
	if !m.findReach(&x, s, in, r, m.use(trace.Store)) || x.stride != 0 {
		return s.active
	}
	values := (*lanes32)(m.vector(r, in.C, false, &m.scratch[1]))
	switch x.indexRep {
	case types.I32:
		return addAt[int32](&x, values, in.Rep, s.active)
	case types.U32:
		return addAt[uint32](&x, values, in.Rep, s.active)
	}
	return addAt[uint64](&x, values, in.Rep, s.active)
}

func addAt[I index](x *reach, values *lanes32, rep types.Rep, mask uint32) (rest uint32) {
	for ; mask != 0; mask &= mask - 1 {
		lane := bytecode.Lowest(mask)
		offset := x.offset + uint64((*[warpSize]I)(x.index)[lane])*x.scale
		if !fits(offset, x.size, 4) {
			return mask
		}
		if sum := (*uint32)(unsafe.Add(x.data, offset)); rep == types.F32 {
			*sum = uint32(addFloats(rep, x.space, uint64(*sum), uint64(values[lane])))
		} else {
			*sum += values[lane]
		}
	}
	return 0
}

// vector is a register's lanes, spread into spare if it is a scalar.
func (m *Machine) vector(r unsafe.Pointer, reg bytecode.Reg, wide bool, spare *lanes64) unsafe.Pointer {
	if reg.Kind() != bytecode.Scalar {
		return at(r, reg)
	}
	spread(unsafe.Pointer(spare), at(r, reg), wide)
	return unsafe.Pointer(spare)
}

func spread(lanes, scalar unsafe.Pointer, wide bool) {
	if wide {
		lanesMove64S(lanes, scalar, nil, nil)
		return
	}
	pair, pairs := uint64(*(*uint32)(scalar))*(1<<32|1), (*[warpSize / 2]uint64)(lanes)
	for i := 0; i <= len(pairs)-4; i += 4 {
		pairs[i], pairs[i+1], pairs[i+2], pairs[i+3] = pair, pair, pair, pair
	}
}

type (
	cell interface {
		int8 | uint8 | int16 | uint16 | uint32 | uint64
	}
	word  interface{ uint32 | uint64 }
	index interface{ int32 | uint32 | uint64 }
)

func gatherBy[C cell, W word](x *reach, d *[warpSize]W, mask uint32) uint32 {
	switch x.indexRep {
	case types.I32:
		return gather[C, int32](x, d, mask)
	case types.U32:
		return gather[C, uint32](x, d, mask)
	}
	return gather[C, uint64](x, d, mask)
}

func scatterBy[C cell, W word](x *reach, values *[warpSize]W, mask uint32) uint32 {
	switch x.indexRep {
	case types.I32:
		return scatter[C, int32](x, values, mask)
	case types.U32:
		return scatter[C, uint32](x, values, mask)
	}
	return scatter[C, uint64](x, values, mask)
}

// fits tests bounds and alignment at once: rotating moves stray low bits to the top.
func fits(offset, size uint64, bytes uintptr) bool {
	shift := bits.TrailingZeros(uint(bytes))
	return bits.RotateLeft64(offset, -shift) < size>>shift
}

// gather has loops of its own for a whole warp: one for a common offset, as in a
// thread's own array, and one for any indexes.
func gather[C cell, I index, W word](x *reach, d *[warpSize]W, mask uint32) (rest uint32) {
	indexes, data, size, stride, first, scale := (*[warpSize]I)(x.index), x.data, x.size, x.stride, x.offset, x.scale
	if mask == allLanes && scale == 0 && fits(first, size, unsafe.Sizeof(C(0))) {
		for lane := range d {
			d[lane], first = W(*(*C)(unsafe.Add(data, first))), first+stride
		}
		return 0
	}
	if mask == allLanes && stride == 0 {
		for lane := range d {
			offset := first + uint64(indexes[lane])*scale
			if !fits(offset, size, unsafe.Sizeof(C(0))) {
				return mask << lane
			}
			d[lane] = W(*(*C)(unsafe.Add(data, offset)))
		}
		return 0
	}
	for ; mask != 0; mask &= mask - 1 {
		lane := bytecode.Lowest(mask)
		offset := first + uint64(indexes[lane])*scale
		if !fits(offset, size, unsafe.Sizeof(C(0))) {
			return mask
		}
		d[lane] = W(*(*C)(unsafe.Add(data, offset+uint64(lane)*stride)))
	}
	return 0
}

func scatter[C cell, I index, W word](x *reach, values *[warpSize]W, mask uint32) (rest uint32) {
	indexes, data, size, stride, first, scale := (*[warpSize]I)(x.index), x.data, x.size, x.stride, x.offset, x.scale
	if mask == allLanes && scale == 0 && stride != 0 && fits(first, size, unsafe.Sizeof(C(0))) {
		for _, value := range values {
			*(*C)(unsafe.Add(data, first)), first = C(value), first+stride
		}
		return 0
	}
	for lane := range bytecode.EachLaneDown(mask) {
		offset := first + uint64(indexes[lane])*scale
		if !fits(offset, size, unsafe.Sizeof(C(0))) {
			return mask & (2<<lane - 1)
		}
		*(*C)(unsafe.Add(data, offset+uint64(lane)*stride)) = C(values[lane])
	}
	return 0
}
