package vm

import (
	"math"
	"math/bits"

	"github.com/warpglass/warpglass/sim/internal/native"
)

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

type integer interface {
	int32 | uint32 | int64 | uint64
}

// For a zero divisor, quotient gives all ones and remainder the dividend, as a GPU does.
func quotient[T integer](a, b T) T {
	if b == 0 {
		return ^b
	}
	return a / b
}

func remainder[T integer](a, b T) T {
	if b == 0 {
		return a
	}
	return a % b
}

// quotientBy and remainderBy work on the magnitude, with the reciprocal of a divisor above 1.
func quotientBy[T int32 | uint32](a T, reciprocal, _ uint64) T {
	sign := T(int64(a) >> 63)
	q, _ := bits.Mul64(reciprocal, uint64(uint32(a^sign-sign)))
	return T(q) ^ sign - sign
}

func remainderBy[T int32 | uint32](a T, reciprocal, divisor uint64) T {
	sign := T(int64(a) >> 63)
	r, _ := bits.Mul64(reciprocal*uint64(uint32(a^sign-sign)), divisor)
	return T(r) ^ sign - sign
}

// hostNaN is x86's result: the first NaN operand made quiet, or else a negative NaN.
func hostNaN(a, b float32) float32 {
	const quiet = 1 << 22
	switch {
	case a != a:
		return math.Float32frombits(math.Float32bits(a) | quiet)
	case b != b:
		return math.Float32frombits(math.Float32bits(b) | quiet)
	}
	return math.Float32frombits(0xffc00000)
}

// doubleNaN is hostNaN for doubles, on which both sides agree.
func doubleNaN(a, b, c float64) float64 {
	const quiet = 1 << 51
	for _, x := range [...]float64{a, b, c} {
		if math.IsNaN(x) {
			return math.Float64frombits(math.Float64bits(x) | quiet)
		}
	}
	return math.Float64frombits(0xfff8 << 48)
}

func gpuFused(a, b, c float32) float32 {
	if v := native.FMA32(a, b, c); v == v {
		return v
	}
	return native.DeviceNaN
}

// A GPU converts a double to the nearest integer in range, and NaN to the top bit alone.

func saturateI32(a float64) int32 {
	switch {
	case a >= math.MaxInt32:
		return math.MaxInt32
	case a > math.MinInt32:
		return int32(a)
	}
	return math.MinInt32
}

func saturateU32(a float64) uint32 {
	switch {
	case a >= math.MaxUint32:
		return math.MaxUint32
	case a > 0:
		return uint32(a)
	}
	return bit(math.IsNaN(a)) << 31
}

func saturateI64(a float64) int64 {
	switch {
	case a >= 1<<63:
		return math.MaxInt64
	case a > math.MinInt64:
		return int64(a)
	}
	return math.MinInt64
}

func saturateU64(a float64) uint64 {
	switch {
	case a >= 1<<64:
		return math.MaxUint64
	case a > 0:
		return uint64(a)
	}
	return uint64(bit(math.IsNaN(a))) << 63
}

// hostUnsigned converts as g++ does, through a signed conversion.
func hostUnsigned(a float64) uint64 {
	switch {
	case a >= 1<<64:
		return 0
	case a >= 1<<63:
		return uint64(a)
	case a > math.MinInt64:
		return uint64(int64(a))
	}
	return 1 << 63
}
