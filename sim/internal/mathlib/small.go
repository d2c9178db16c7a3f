package mathlib

import (
	"math"
	"math/bits"

	"github.com/warpglass/warpglass/sim/internal/minifloat"
)

// addSmall adds the builtins under a 16-bit float, whose bits travel as an int.
func addSmall(t table, prefix string, f minifloat.Format) {
	const work = 8
	value := func(x int32) float64 { return f.Value(uint32(x)) }
	nearest := func(x float64) int32 { return int32(f.Nearest(x)) }
	round := func(x float64, mode int32) int32 { return int32(f.Round(x, toWhole[mode&3])) }

	t.add(prefix+"add", of2(work, func(x, y int32) int32 { return nearest(value(x) + value(y)) }))
	t.add(prefix+"sub", of2(work, func(x, y int32) int32 { return nearest(value(x) - value(y)) }))
	t.add(prefix+"mul", of2(work, func(x, y int32) int32 { return nearest(value(x) * value(y)) }))
	t.add(prefix+"fma", of3(work, func(x, y, z int32) int32 { return nearest(sum(value(x)*value(y), value(z)).odd()) }))
	t.add(prefix+"neg", of1(work, func(x int32) int32 { return nearest(-value(x)) }))
	t.add(prefix+"value", of1(cheap, func(x int32) float32 {
		if f == minifloat.BFloat16 { // even a NaN keeps its bits
			return math.Float32frombits(uint32(x) << 16)
		}
		return settle(float32(value(x)))
	}))
	t.add(prefix+"round",
		of2(work, func(x float32, mode int32) int32 { return round(float64(x), mode) }),
		of2(work, func(x float64, mode int32) int32 {
			if math.IsNaN(x) { // only a double's keeps its sign and the top of its fraction
				return nearest(math.Copysign(infinity, x)) | int32((math.Float64bits(x)<<12|1<<63)>>(64-f))
			}
			return round(x, mode)
		}),
		of2(work, func(x uint64, mode int32) int32 { return round(oddDouble(x), mode) }),
		of2(work, func(x int64, mode int32) int32 {
			return round(math.Copysign(oddDouble(uint64(abs(x))), float64(x)), mode)
		}))
}

// odd is the neighbouring double whose last bit is set, unless one is exact.
// Rounding that to fewer bits is the same as rounding the exact number.
func (a wide) odd() float64 {
	if a.lo != 0 && finite(a.hi) && math.Float64bits(a.hi)&1 == 0 {
		return math.Nextafter(a.hi, math.Copysign(infinity, a.lo))
	}
	return a.hi
}

func oddDouble(x uint64) float64 {
	spare := uint64(1)<<max(bits.Len64(x)-52, 0) - 1
	return sum(float64(x&^spare), float64(x&spare)).odd()
}
