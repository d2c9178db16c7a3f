package mathlib

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/native"
)

// form is one way to compute a function, and its work.
type form[F any] struct {
	work int32
	f    F
}

type (
	unary  = form[func(x float64) float64]
	binary = form[func(x, y float64) float64]
)

// unaryFunctions and binaryFunctions give the form for doubles, then a quicker
// one for floats if there is one. A call of math.Sqrt or its kin is one
// instruction, which the function as a value is not.
var unaryFunctions = map[string][]unary{
	"ceil":          {{cheap, func(x float64) float64 { return math.Ceil(x) }}},
	"floor":         {{cheap, func(x float64) float64 { return math.Floor(x) }}},
	"trunc":         {{cheap, func(x float64) float64 { return math.Trunc(x) }}},
	"round":         {{cheap, math.Round}},
	"rint":          {{cheap, math.RoundToEven}},
	"nearbyint":     {{cheap, math.RoundToEven}},
	"logb":          {{5, math.Logb}},
	"sqrt":          {{4, func(x float64) float64 { return math.Sqrt(x) }}},
	"rsqrt":         {{40, rsqrt}, {5, func(x float64) float64 { return 1 / math.Sqrt(x) }}},
	"cbrt":          {{120, cbrt}},
	"rcbrt":         {{120, rcbrt}},
	"exp":           {{50, exp}, {8, quickExp}},
	"exp2":          {{50, exp2}, {8, quickExp2}},
	"exp10":         {{50, exp10}, {8, func(x float64) float64 { return quickExp(x * math.Ln10) }}},
	"expm1":         {{50, expm1}},
	"log":           {{60, log}, {8, quickLog}},
	"log2":          {{60, log2}, {8, quickLog2}},
	"log10":         {{60, log10}, {8, func(x float64) float64 { return quickLog(x) * math.Log10E }}},
	"log1p":         {{60, log1p}},
	"sin":           {{70, sin}, {12, quickSin}},
	"cos":           {{70, cos}, {12, quickCos}},
	"tan":           {{120, tan}, {25, quickTan}},
	"sinpi":         {{80, sinpi}},
	"cospi":         {{80, cospi}},
	"asin":          {{100, asin}},
	"acos":          {{100, acos}},
	"atan":          {{100, atan}},
	"sinh":          {{80, sinh}},
	"cosh":          {{80, cosh}},
	"tanh":          {{80, tanh}, {12, quickTanh}},
	"asinh":         {{90, asinh}},
	"acosh":         {{90, acosh}},
	"atanh":         {{90, atanh}},
	"erf":           {{700, erf}, {50, quickErf}},
	"erfc":          {{700, erfc}},
	"normcdf":       {{700, normcdf}},
	"erfinv":        {{8000, erfinv}},
	"erfcinv":       {{8000, erfcinv}},
	"erfcx":         {{700, erfcx}},
	"normcdfinv":    {{8000, func(p float64) float64 { return 0 - float64(math.Sqrt2*erfcinv(2*p)) }}},
	"j0":            {{2000, func(x float64) float64 { return jn(0, x) }}},
	"j1":            {{2000, func(x float64) float64 { return jn(1, x) }}},
	"y0":            {{2000, func(x float64) float64 { return yn(0, x) }}},
	"y1":            {{4000, func(x float64) float64 { return yn(1, x) }}},
	"cyl_bessel_i0": {{2000, func(x float64) float64 { return besselI(0, x) }}},
	"cyl_bessel_i1": {{2000, func(x float64) float64 { return besselI(1, x) }}},
	"tgamma":        {{500, tgamma}},
	"lgamma":        {{500, lgamma}},
}

var binaryFunctions = map[string][]binary{
	"pow":       {{110, pow}, {20, quickPow}},
	"atan2":     {{100, atan2}},
	"hypot":     {{50, hypot}},
	"fmod":      {{50, fmod}},
	"remainder": {{60, remainder}},
	"fmin":      {{cheap, fmin}},
	"fmax":      {{cheap, fmax}},
	"fdim":      {{cheap, fdim}},
}

func quickExp2(x float64) float64 { return quickExp(x * math.Ln2) }
func quickLog2(x float64) float64 { return quickLog(x) * math.Log2E }

type float interface{ float32 | float64 }

// fmin and fmax pass over a NaN.
func fmin(x, y float64) float64 {
	if x < y || math.IsNaN(y) || x == y && math.Signbit(x) {
		return x
	}
	return y
}

func fmax(x, y float64) float64 {
	if x > y || math.IsNaN(y) || x == y && math.Signbit(y) {
		return x
	}
	return y
}

// fmod takes 63 bits a step where math.Mod takes one, so that its cost hardly
// depends on its arguments.
func fmod(x, y float64) float64 {
	switch {
	case !finite(x) || y == 0 || math.IsNaN(y):
		return undefined
	case math.Abs(x) < math.Abs(y):
		return x
	}
	rest, exponent := wholeParts(x)
	divisor, least := wholeParts(y)
	for rest %= divisor; exponent > least; {
		shift := min(exponent-least, 63)
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, divisor)
		exponent -= shift
	}
	return math.Copysign(math.Ldexp(float64(rest), least), x)
}

func remainder(x, y float64) float64 { return math.Remainder(fmod(x, 2*y), y) }

func fdim(x, y float64) float64 {
	if x <= y {
		return 0
	}
	return x - y
}

// unaryLanes and binaryLanes are of1 and of2 with the test for a NaN inside the
// loop, which saves a call for each lane.
func unaryLanes[T float](form unary, nan func(x, y T) T) overload {
	pure := func(mask uint32, results, xs, _, _ unsafe.Pointer) {
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros32(mask)
			x := lane[T](xs, i)
			result := T(form.f(float64(*x)))
			if result != result {
				result = nan(*x, *x)
			}
			*lane[T](results, i) = result
		}
	}
	return overload{signature{repOf[T](), repOf[T]()}, native.Builtin{Pure: pure, Work: form.work}}
}

func binaryLanes[T float](form binary, nan func(x, y T) T) overload {
	pure := func(mask uint32, results, xs, ys, _ unsafe.Pointer) {
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros32(mask)
			x, y := lane[T](xs, i), lane[T](ys, i)
			result := T(form.f(float64(*x), float64(*y)))
			if result != result {
				result = nan(*x, *y)
			}
			*lane[T](results, i) = result
		}
	}
	return overload{signature{repOf[T](), repOf[T](), repOf[T]()}, native.Builtin{Pure: pure, Work: form.work}}
}

func lane[T float](lanes unsafe.Pointer, i int) *T {
	return (*T)(unsafe.Add(lanes, uintptr(i)*unsafe.Sizeof(T(0))))
}

func fused[T float](fma func(x, y, z T) T, nan func(x, y T) T) overload {
	return of3(cheap, func(x, y, z T) T {
		if result := fma(x, y, z); result == result {
			return result
		}
		if x != x {
			return nan(x, z)
		}
		return nan(y, z)
	})
}

// addBoth adds name(double), name(float) and namef(float).
func (t table) addBoth(name string, double, single overload) {
	t.add(name, double, single)
	t.add(name+"f", single)
}

func addReal(t table, s side) {
	for name, forms := range unaryFunctions {
		full, quick := forms[0], forms[len(forms)-1]
		t.addBoth(name, unaryLanes(full, s.doubleNaN(name)), unaryLanes(quick, s.singleNaN(name)))
	}
	for name, forms := range binaryFunctions {
		full, quick := forms[0], forms[len(forms)-1]
		t.addBoth(name, binaryLanes(full, s.doubleNaN(name)), binaryLanes(quick, s.singleNaN(name)))
	}
	for name, f := range map[string]func(int, float64) float64{"jn": jn, "yn": yn} {
		t.add(name, ofOrder[float64](s, f))
		t.add(name+"f", ofOrder[float32](s, f))
	}
	t.addBoth("fma", fused(math.FMA, s.doubleNaN("fma")), fused(native.FMA32, s.singleNaN("fma")))

	const sign = 1 << 31
	fabsf := of1(cheap, func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ sign) })
	t.addBoth("fabs", of1(cheap, math.Abs), fabsf)
	t.add("abs", of1(cheap, math.Abs), fabsf)
	t.addBoth("copysign", of2(cheap, math.Copysign), of2(cheap, func(x, y float32) float32 {
		return math.Float32frombits(math.Float32bits(x)&^sign | math.Float32bits(y)&sign)
	}))
	t.addBoth("nextafter", nextAfter(math.Nextafter, s.doubleNaN("nextafter")), nextAfter(math.Nextafter32, s.singleNaN("nextafter")))
	t.add("min", t["fmin"]...)
	t.add("max", t["fmax"]...)
	for _, name := range []string{"ldexp", "scalbn"} {
		t.add(name, of2(10, ldexp[float64]))
		t.add(name+"f", of2(10, ldexp[float32]))
	}
}

// nextAfter mends Go's, which keeps the first of two zeros and makes a NaN of its own.
func nextAfter[T float](step, nan func(x, y T) T) overload {
	return of2(5, func(x, y T) T {
		switch {
		case x == y:
			return y
		case x != x || y != y:
			return nan(x, y)
		}
		return step(x, y)
	})
}

func ldexp[T float](x T, exponent int32) T { return T(math.Ldexp(float64(x), int(exponent))) }
