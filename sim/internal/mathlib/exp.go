package mathlib

import "math"

// The tables split each doubling into this many steps.
const steps = 128

// powersOfTwo[j] is 2^(j/steps).
var powersOfTwo = func() (table [steps]wide) {
	step := taylor(ln2.scale(1.0/steps), 0, 1, 1)
	table[0] = one
	for j := 1; j < steps; j++ {
		table[j] = table[j-1].mul(step)
	}
	return table
}()

// expm1Small is e^r - 1 for r within half a step of zero.
func expm1Small(r wide) wide {
	return r.plus(r.hi * r.hi * polynomial(r.hi, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040))
}

// expSplit gives e^x as fraction * 2^exponent.
func expSplit(x wide) (fraction wide, exponent int) {
	n := nearest(x.hi * (steps / math.Ln2))
	power := powersOfTwo[int(n)&(steps-1)]
	return power.add(power.mul(expm1Small(x.sub(ln2.times(n / steps))))), int(n) >> 7
}

// expOf is e^x, rounded. x.lo may be anything where x.hi is out of range.
func expOf(x wide) float64 {
	switch {
	case x.hi > 710:
		return infinity
	case x.hi < -746:
		return 0
	case math.IsNaN(x.hi):
		return x.hi
	}
	fraction, exponent := expSplit(x)
	return fraction.ldexp(exponent)
}

// expWide is e^x for x within ±600.
func expWide(x wide) wide {
	fraction, exponent := expSplit(x)
	return fraction.scale(twoTo(exponent))
}

func expm1Wide(x float64) wide {
	if math.Abs(x) < math.Ln2/steps/2 {
		return expm1Small(widen(x))
	}
	return expWide(widen(x)).plus(-1)
}

func twoTo(exponent int) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

// clamp keeps an exponent, or a multiplier of one, from overflowing on the way
// to a result that overflows or vanishes anyway.
func clamp(x, most float64) float64 { return max(-most, min(x, most)) }

func exp(x float64) float64   { return expOf(widen(x)) }
func exp2(x float64) float64  { return expOf(ln2.times(clamp(x, 2000))) }
func exp10(x float64) float64 { return expOf(ln10.times(clamp(x, 2000))) }

func expm1(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-60:
		return x
	case size < 600:
		return expm1Wide(x).hi
	}
	return exp(x) - 1
}

// quickExp is e^x to some 45 bits: enough to round to a float.
func quickExp(x float64) float64 {
	if !(math.Abs(x) < 200) {
		return exp(x)
	}
	n := nearest(x * (steps / math.Ln2))
	r := math.FMA(n, -math.Ln2/steps, x)
	power := math.Float64frombits(math.Float64bits(powersOfTwo[int(n)&(steps-1)].hi) + uint64(int64(n)>>7<<52))
	return math.FMA(power*r, math.FMA(r, math.FMA(r, math.FMA(r, 1.0/24, 1.0/6), 0.5), 1), power)
}

// Below tiny, sin(x) and the functions like it round to x.
const tiny = 0x1p-28

// halfExp is e^x / 2, which is sinh and cosh of a large x.
func halfExp(x float64) float64 { return expOf(widen(clamp(x, 2000)).sub(ln2)) }

func sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < tiny:
		return x
	case size < 40:
		e := expm1Wide(size)
		return math.Copysign(e.add(e.div(e.plus(1))).hi/2, x)
	}
	return math.Copysign(halfExp(size), x)
}

func cosh(x float64) float64 {
	if math.Abs(x) < 40 {
		e := expWide(widen(x))
		return e.add(one.div(e)).hi / 2
	}
	return halfExp(math.Abs(x))
}

func tanh(x float64) float64 {
	if !(math.Abs(x) >= tiny) {
		return x
	}
	e := expm1Wide(2 * min(math.Abs(x), 40))
	return math.Copysign(e.div(e.plus(2)).hi, x)
}

func quickTanh(x float64) float64 {
	if math.Abs(x) < 0x1p-7 {
		return x * polynomial(x*x, 1, -1.0/3, 2.0/15)
	}
	e := quickExp(2 * clamp(x, 40))
	return (e - 1) / (e + 1)
}
