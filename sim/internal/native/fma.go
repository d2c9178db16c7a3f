package native

import "math"

// FMA32 is x*y+z with one rounding. The product of two floats is exact as a
// double, so the only danger is a sum that rounds onto a tie between two floats.
func FMA32(x, y, z float32) float32 {
	sum := float64(x)*float64(y) + float64(z)
	if MayRoundTwice(sum) {
		return fmaNearTie(x, y, z)
	}
	return float32(sum)
}

// MayRoundTwice reports whether a rounded double may lie halfway between two
// floats: it has the bits of a tie, or is in the range of subnormal floats.
func MayRoundTwice(sum float64) bool {
	const leastNormal = (1023 - 126) << 53
	b := math.Float64bits(sum)
	return b<<35 == 1<<63 || b<<1-1 < leastNormal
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
