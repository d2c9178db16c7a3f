package mathlib

import (
	"cmp"
	"math"
	"math/bits"
)

type integer interface {
	int32 | uint32 | int64 | uint64
}

func abs[T integer](x T) T {
	if x < 0 {
		return -x
	}
	return x
}

// addExtremes adds min and max of an X and a Y, compared as Rs.
func addExtremes[X, Y, R integer](t table, prefix string) {
	t.add(prefix+"min", of2(cheap, func(x X, y Y) R { return min(R(x), R(y)) }))
	t.add(prefix+"max", of2(cheap, func(x X, y Y) R { return max(R(x), R(y)) }))
}

func addMixedExtremes[Signed, Unsigned integer](t table) {
	addExtremes[Signed, Signed, Signed](t, "")
	addExtremes[Unsigned, Unsigned, Unsigned](t, "")
	addExtremes[Signed, Unsigned, Unsigned](t, "")
	addExtremes[Unsigned, Signed, Unsigned](t, "")
}

func addInteger(t table) {
	t.add("abs", of1(cheap, abs[int32]), of1(cheap, abs[int64]))
	t.add("labs", of1(cheap, abs[int64]))
	t.add("llabs", of1(cheap, abs[int64]))
	addMixedExtremes[int32, uint32](t)
	addMixedExtremes[int64, uint64](t)
	addExtremes[uint32, uint32, uint32](t, "u")
	addExtremes[int64, int64, int64](t, "ll")
	addExtremes[uint64, uint64, uint64](t, "ull")

	t.add("__mul24", of2(cheap, func(x, y int32) int32 { return (x << 8 >> 8) * (y << 8 >> 8) }))
	t.add("__umul24", of2(cheap, func(x, y uint32) uint32 { return (x << 8 >> 8) * (y << 8 >> 8) }))
	t.add("__mulhi", of2(cheap, func(x, y int32) int32 { return int32(int64(x) * int64(y) >> 32) }))
	t.add("__umulhi", of2(cheap, func(x, y uint32) uint32 { return uint32(uint64(x) * uint64(y) >> 32) }))
	t.add("__umul64hi", of2(cheap, highProduct))
	t.add("__mul64hi", of2(cheap, func(x, y int64) int64 {
		return int64(highProduct(uint64(x), uint64(y))) - x>>63&y - y>>63&x
	}))
	t.add("__hadd", of2(cheap, mean[int32](0)))
	t.add("__rhadd", of2(cheap, mean[int32](1)))
	t.add("__uhadd", of2(cheap, mean[uint32](0)))
	t.add("__urhadd", of2(cheap, mean[uint32](1)))
	t.add("__sad", of3(cheap, addDistance[int32]))
	t.add("__usad", of3(cheap, addDistance[uint32]))
}

func highProduct(x, y uint64) uint64 {
	high, _ := bits.Mul64(x, y)
	return high
}

func mean[T int32 | uint32](roundUp int64) func(x, y T) T {
	return func(x, y T) T { return T((int64(x) + int64(y) + roundUp) >> 1) }
}

func addDistance[T int32 | uint32](x, y T, total uint32) uint32 {
	return total + uint32(max(x, y)-min(x, y))
}

// counting makes an overload of a function from math/bits.
func counting[T integer, U uint32 | uint64](count func(U) int) overload {
	return of1(cheap, func(x T) int32 { return int32(count(U(x))) })
}

// firstSet is the place of the lowest set bit, from 1, or 0 if there is none.
func firstSet(x uint64) int { return bits.Len64(x & -x) }

func addBits(t table) {
	for name, o := range map[string]overload{
		"__popc":               counting[uint32](bits.OnesCount32),
		"__popcll":             counting[uint64](bits.OnesCount64),
		"__clz":                counting[int32](bits.LeadingZeros32),
		"__clzll":              counting[int64](bits.LeadingZeros64),
		"__ffs":                counting[int32](firstSet),
		"__ffsll":              counting[int64](firstSet),
		"__builtin_popcount":   counting[uint32](bits.OnesCount32),
		"__builtin_popcountll": counting[uint64](bits.OnesCount64),
		"__builtin_clz":        counting[uint32](bits.LeadingZeros32),
		"__builtin_clzll":      counting[uint64](bits.LeadingZeros64),
		"__builtin_ctz":        counting[uint32](bits.TrailingZeros32),
		"__builtin_ctzll":      counting[uint64](bits.TrailingZeros64),
		"__builtin_ffs":        counting[int32](firstSet),

		"__builtin_bswap32": of1(cheap, bits.ReverseBytes32),
		"__builtin_bswap64": of1(cheap, bits.ReverseBytes64),

		"__brev":           of1(cheap, bits.Reverse32),
		"__brevll":         of1(cheap, bits.Reverse64),
		"__byte_perm":      of3(4, permuteBytes),
		"__funnelshift_l":  of3(cheap, func(low, high, n uint32) uint32 { return funnel(low, high, 32-n%32) }),
		"__funnelshift_lc": of3(cheap, func(low, high, n uint32) uint32 { return funnel(low, high, 32-min(n, 32)) }),
		"__funnelshift_r":  of3(cheap, func(low, high, n uint32) uint32 { return funnel(low, high, n%32) }),
		"__funnelshift_rc": of3(cheap, func(low, high, n uint32) uint32 { return funnel(low, high, min(n, 32)) }),

		"__fns":          of3(simdWork, nthSet),
		"__gather_bits":  of2(simdWork, gatherBits),
		"__scatter_bits": of2(simdWork, scatterBits),

		"__double2hiint": of1(cheap, func(x float64) int32 { return int32(math.Float64bits(x) >> 32) }),
		"__double2loint": of1(cheap, func(x float64) int32 { return int32(math.Float64bits(x)) }),
		"__hiloint2double": of2(cheap, func(high, low int32) float64 {
			return math.Float64frombits(uint64(high)<<32 | uint64(uint32(low)))
		}),
	} {
		t.add(name, o)
	}
}

// funnel is 32 bits of high:low, from a given bit up.
func funnel(low, high, from uint32) uint32 { return uint32((uint64(high)<<32 | uint64(low)) >> from) }

func permuteBytes(low, high, selectors uint32) (result uint32) {
	for i := range 4 {
		result |= funnel(low, high, selectors>>(4*i)&7*8) & 0xff << (8 * i)
	}
	return result
}

// nthSet is the place of the nth set bit from base up, or for a negative n down. It is all ones if there is none.
func nthSet(mask, base uint32, n int32) uint32 {
	step := uint32(cmp.Compare(n, 0))
	for left := abs(int64(n)); base < 32; base += step {
		if mask>>base&1 != 0 {
			if left--; left <= 0 {
				return base
			}
		}
		if step == 0 {
			break
		}
	}
	return 1<<32 - 1
}

// gatherBits packs the bits of x that a mask picks, and scatterBits undoes that.
func gatherBits(x, mask uint32) (packed uint32) {
	for x &= mask; x != 0; x &= x - 1 {
		packed |= 1 << bits.OnesCount32(mask&(x&-x-1))
	}
	return packed
}

func scatterBits(x, mask uint32) (spread uint32) {
	for ; mask != 0; x, mask = x>>1, mask&(mask-1) {
		spread |= x & 1 * (mask & -mask)
	}
	return spread
}
