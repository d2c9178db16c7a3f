package vm

import (
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const (
	warpSize = device.WarpSize
	allLanes = 1<<warpSize - 1
)

type (
	lanes32 = [warpSize]uint32
	lanes64 = [warpSize]uint64
)

func instrAt(code *bytecode.Instr, n int32) *bytecode.Instr {
	return (*bytecode.Instr)(unsafe.Add(unsafe.Pointer(code), uintptr(n)*unsafe.Sizeof(*code)))
}

// at is where a register lies in the frame r.
func at(r unsafe.Pointer, reg bytecode.Reg) unsafe.Pointer { return unsafe.Add(r, reg.Offset()) }

// get is a lane's value of any register.
func get(r unsafe.Pointer, reg bytecode.Reg, lane int) uint64 {
	p := unsafe.Add(r, reg.Offset()+reg.Stride()*uintptr(lane))
	if reg.Kind() == bytecode.Vector32 {
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

// set gives a lane of any register a value, which is zero-extended if it has 32 bits.
func set(r unsafe.Pointer, reg bytecode.Reg, lane int, value uint64) {
	p := unsafe.Add(r, reg.Offset()+reg.Stride()*uintptr(lane))
	if reg.Kind() == bytecode.Vector32 {
		*(*uint32)(p) = uint32(value)
	} else {
		*(*uint64)(p) = value
	}
}

func setAll(r unsafe.Pointer, reg bytecode.Reg, mask uint32, value uint64) {
	if reg.Kind() == bytecode.Scalar {
		mask = 1
	}
	for lane := range bytecode.EachLane(mask) {
		set(r, reg, lane, value)
	}
}

// held is a value as a register holds it.
func held(value uint64, rep types.Rep) uint64 {
	if rep.Size() == 8 {
		return value
	}
	return uint64(uint32(rep.Wrap(value)))
}

// blend copies some lanes of a vector.
func blend(to, from unsafe.Pointer, kind bytecode.Reg, mask uint32) {
	if kind == bytecode.Vector32 {
		blendLanes((*lanes32)(to), (*lanes32)(from), mask)
	} else {
		blendLanes((*lanes64)(to), (*lanes64)(from), mask)
	}
}

func blendLanes[W word](to, from *[warpSize]W, mask uint32) {
	for ; mask != 0; mask &= mask - 1 {
		lane := bytecode.Lowest(mask)
		to[lane] = from[lane]
	}
}
