package native

import "math"

// DeviceNaN is the one NaN that a GPU's float arithmetic gives.
var DeviceNaN = math.Float32frombits(0x7fffffff)

// FMA32 is x*y+z with one rounding. The product of two floats is exact as a
// double, so the only danger is a sum that rounds onto a tie between two floats.
func FMA32(x, y, z float32) float32 {
	sum := float64(x)*float64(y) + float64(z)
	if LikeTie(sum) || Tiny(sum) {
		return fmaNearTie(x, y, z)
	}
	return float32(sum)
}

// LikeTie reports whether a double has the bits of a point halfway between two normal floats.
func LikeTie(sum float64) bool { return uint32(math.Float64bits(sum))<<3 == 1<<31 }

// Tiny reports whether a double is in the range of subnormal floats, where ties have other bits.
func Tiny(sum float64) bool {
	const leastNormal = (1023 - 126) << 53
	return math.Float64bits(sum)<<1-1 < leastNormal
}

// fmaNearTie rounds the sum to an odd double, which keeps the side of the tie
// that the exact sum is on.
func fmaNearTie(x, y, z float32) float32 {
	product, addend := float64(float64(x)*float64(y)), float64(z)
	sum := product + addend
	part := sum - product
	lost := (product - (sum - part)) + (addend - part)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}
