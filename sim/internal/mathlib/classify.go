package mathlib

import (
	"math"
)

// addClassifying adds the functions from a real number to an integer.
func addClassifying(t table, s side) {
	for name, test := range map[string]func(float64) bool{
		"isnan": math.IsNaN, "isfinite": finite, "signbit": math.Signbit,
		"isinf": func(x float64) bool { return math.IsInf(x, 0) },
	} {
		t.add(name, of1(cheap, func(x float64) int32 {
			if test(x) {
				return 1
			}
			return 0
		}))
	}
	t.add("fpclassify",
		of1(cheap, func(x float64) int32 { return classify(x, 0x1p-1022) }),
		of1(cheap, func(x float32) int32 { return classify(float64(x), 0x1p-126) }))
	t.add("ilogb", of1(5, ilogb[float64]))
	t.add("ilogbf", of1(5, ilogb[float32]))
	for name, round := range map[string]func(float64) float64{
		"lround": math.Round, "llround": math.Round, "lrint": math.RoundToEven, "llrint": math.RoundToEven,
	} {
		t.add(name, of1(cheap, func(x float64) int64 { return s.long(round(x)) }))
		t.add(name+"f", of1(cheap, func(x float32) int64 { return s.long(round(float64(x))) }))
	}
}

// long converts a whole number. One that does not fit is clamped on the device.
func (s side) long(x float64) int64 {
	if !s.onDevice && x >= 0x1p63 {
		return math.MinInt64
	}
	return saturate[int64](x, math.MinInt64, math.MaxInt64, math.MinInt64)
}

// classify gives FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL or FP_NORMAL.
func classify(x, leastNormal float64) int32 {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return 0
	case size == infinity:
		return 1
	case size == 0:
		return 2
	case size < leastNormal:
		return 3
	}
	return 4
}

func ilogb[T float](x T) int32 {
	if x != x {
		return math.MinInt32
	}
	return int32(math.Ilogb(float64(x)))
}
