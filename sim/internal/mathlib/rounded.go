package mathlib

import (
	"math"
	"math/big"

	"github.com/warpglass/warpglass/sim/internal/native"
)

// mode is a rounding mode, as the end of an intrinsic's name.
type mode string

const (
	toNearest  mode = "_rn"
	towardZero mode = "_rz"
	upward     mode = "_ru"
	downward   mode = "_rd"
)

// work is the cost of rounding in this mode, which all but one do with math/big.
func (m mode) work() int32 {
	if m == toNearest {
		return cheap
	}
	return 400
}

func addRounded(t table) {
	for i, m := range []mode{toNearest, towardZero, upward, downward} {
		round := toWhole[i]
		addArithmetic(t, m, "__f", "__fmaf", native.FMA32)
		t.add("__fmaf_ieee"+string(m), t["__fmaf"+string(m)]...)
		addArithmetic(t, m, "__d", "__fma", math.FMA)
		addToInteger[float32](t, "__float2", m, round)
		addToInteger[float64](t, "__double2", m, round)
		t.add("__int2float"+string(m), fromInteger[int32, float32](m))
		t.add("__uint2float"+string(m), fromInteger[uint32, float32](m))
		t.add("__ll2float"+string(m), fromInteger[int64, float32](m))
		t.add("__ull2float"+string(m), fromInteger[uint64, float32](m))
		t.add("__ll2double"+string(m), fromInteger[int64, float64](m))
		t.add("__ull2double"+string(m), fromInteger[uint64, float64](m))
		t.add("__double2float"+string(m), of1(cheap, func(x float64) float32 {
			return direct(m, float32(x), func() int { return sign(x - float64(float32(x))) }, x)
		}))
	}
	t.add("__int2double_rn", fromInteger[int32, float64](toNearest))
	t.add("__uint2double_rn", fromInteger[uint32, float64](toNearest))
}

func addArithmetic[T float](t table, m mode, prefix, fmaName string, nearestFMA func(x, y, z T) T) {
	fma := func(x, y, z T) T {
		r := nearestFMA(x, y, z)
		if m == downward && r == 0 {
			r = -nearestFMA(-x, y, -z) // a sum that cancels is -0
		}
		return direct(m, r, func() int { return excess(x, y, z, r) }, float64(x), float64(y), float64(z))
	}
	divide := func(x, y T) T {
		r := x / y
		if y == 0 {
			return settle(r)
		}
		return direct(m, r, func() int { return excess(-r, y, x, 0) * sign(y) }, float64(x), float64(y))
	}
	suffix, work := string(m), m.work()
	t.add(fmaName+suffix, of3(work, fma))
	t.add(prefix+"add"+suffix, of2(work, func(x, y T) T { return fma(x, 1, y) }))
	t.add(prefix+"sub"+suffix, of2(work, func(x, y T) T { return fma(x, 1, -y) }))
	t.add(prefix+"mul"+suffix, of2(work, func(x, y T) T {
		return direct(m, x*y, func() int { return excess(x, y, 0, x*y) }, float64(x), float64(y))
	}))
	t.add(prefix+"div"+suffix, of2(work, divide))
	t.add(prefix+"rcp"+suffix, of1(work, func(x T) T { return divide(1, x) }))
	t.add(prefix+"sqrt"+suffix, of1(work, func(x T) T {
		r := T(math.Sqrt(float64(x)))
		return direct(m, r, func() int { return -excess(r, r, 0, x) }, float64(x))
	}))
}

// direct turns a result that was rounded to nearest into one for mode m. missed
// is the sign of the exact result less the rounded one.
func direct[T float](m mode, rounded T, missed func() int, operands ...float64) T {
	if m == toNearest || rounded != rounded {
		return settle(rounded)
	}
	for _, operand := range operands {
		if !finite(operand) {
			return rounded
		}
	}
	toward := -sign(rounded) // right for an overflow
	if finite(float64(rounded)) {
		toward = missed()
	}
	if toward == 0 || m == upward && toward < 0 || m == downward && toward > 0 || m == towardZero && toward != -sign(rounded) {
		return rounded
	}
	limit := math.Inf(toward)
	if single, ok := any(rounded).(float32); ok {
		return T(math.Nextafter32(single, float32(limit)))
	}
	return T(math.Nextafter(float64(rounded), limit))
}

func sign[T float](x T) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// excess is the sign of x*y + z - r, computed exactly.
func excess[T float](x, y, z, r T) int {
	const enough = 4400 // bits between the largest and the smallest product
	exact := func(v T) *big.Float { return big.NewFloat(float64(v)) }
	total := new(big.Float).SetPrec(enough).Mul(exact(x), exact(y))
	return total.Add(total, exact(z)).Cmp(exact(r))
}

func fromInteger[I integer, T float](m mode) overload {
	return of1(m.work(), func(n I) T {
		return direct(m, T(n), func() int {
			exact := new(big.Float).SetUint64(uint64(n))
			if n < 0 {
				exact.SetInt64(int64(n))
			}
			return exact.Cmp(big.NewFloat(float64(T(n))))
		})
	})
}

func addToInteger[T float](t table, prefix string, m mode, round func(float64) float64) {
	// A NaN becomes the top bit alone, unless both types are 32 bits wide.
	var nan32 uint32
	if repOf[T]().Size() == 8 {
		nan32 = 1 << 31
	}
	t.add(prefix+"int"+string(m), toInteger[T](round, math.MinInt32, math.MaxInt32, int32(nan32)))
	t.add(prefix+"uint"+string(m), toInteger[T](round, 0, math.MaxUint32, nan32))
	t.add(prefix+"ll"+string(m), toInteger[T, int64](round, math.MinInt64, math.MaxInt64, math.MinInt64))
	t.add(prefix+"ull"+string(m), toInteger[T, uint64](round, 0, math.MaxUint64, 1<<63))
}

func toInteger[T float, I integer](round func(float64) float64, least, most, nan I) overload {
	return of1(cheap, func(x T) I { return saturate(round(float64(x)), least, most, nan) })
}

// saturate converts a whole number as the GPU does.
func saturate[I integer](x float64, least, most, nan I) I {
	switch {
	case math.IsNaN(x):
		return nan
	case x <= float64(least):
		return least
	case x >= float64(most):
		return most
	}
	return I(x)
}

// toWhole rounds to nearest, toward zero, up and down.
var toWhole = [...]func(float64) float64{math.RoundToEven, math.Trunc, math.Ceil, math.Floor}
