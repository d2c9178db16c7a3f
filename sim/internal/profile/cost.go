// Package profile counts what memory accesses cost on an H100, as Nsight Compute does.
package profile

import (
	"math/bits"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/device"
)

const (
	sectorBytes = 32
	banks       = 32
	bankBytes   = 4
)

// Request is one machine instruction of a warp: each lane of Mask moves Bytes,
// which is at most 16, at its own position.
type Request struct {
	Mask      uint32
	Positions [device.WarpSize]int64
	Bytes     int64
	Writes    bool
}

// units lists the distinct pieces of a size that some lanes touch.
func (r *Request) units(mask uint32, size int64) (list []int64) {
	for ; mask != 0; mask &= mask - 1 {
		at := r.Positions[bits.TrailingZeros32(mask)]
		for unit := at / size; unit*size < at+r.Bytes; unit++ {
			list = append(list, unit)
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// Sectors is how many 32-byte pieces of global memory the request touches.
func (r *Request) Sectors() int { return len(r.units(r.Mask, sectorBytes)) }

// Wavefronts is how many turns the request takes at shared memory, in which each
// bank serves one word. Lanes go in groups that move 128 bytes, or twice that for
// a read in which the lanes pair up.
func (r *Request) Wavefronts() (turns int) {
	group := banks * bankBytes / max(r.Bytes, bankBytes)
	if group < device.WarpSize && !r.Writes && (r.pairs(1) || r.pairs(2)) {
		group *= 2
	}
	for first := int64(0); first < device.WarpSize; first += group {
		var queues [banks]int
		for _, word := range r.units(r.Mask&uint32((uint64(1)<<group-1)<<first), bankBytes) {
			queues[word%banks]++
		}
		turns += slices.Max(queues[:])
	}
	return turns
}

// pairs reports whether each lane has the same position as the one a distance from it.
func (r *Request) pairs(distance int) bool {
	for lane, at := range r.Positions {
		if other := lane ^ distance; r.Mask>>lane&(r.Mask>>other)&1 != 0 && r.Positions[other] != at {
			return false
		}
	}
	return true
}
