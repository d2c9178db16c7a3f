package mathlib

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// The table of sines has this many angles to a radian.
const angles = 64

// circle[j] is the point at the angle j/angles, up to just past 45 degrees.
var circle = func() (table [54]struct{ sin, cos wide }) {
	s, c := taylor(widen(1.0/angles), 1, 2, -1), taylor(widen(1.0/angles), 0, 2, -1)
	table[0].cos = one
	for j := 1; j < len(table); j++ {
		last := table[j-1]
		table[j].sin, table[j].cos = last.sin.mul(c).add(last.cos.mul(s)), last.cos.mul(c).sub(last.sin.mul(s))
	}
	return table
}()

// sine is the sine of an angle within 45 degrees of zero, plus quarter turns.
func sine(angle wide, quarters int) wide {
	j := nearest(angle.hi * angles)
	point := circle[int(math.Abs(j))]
	s, c := point.sin.scale(math.Copysign(1, j)), point.cos
	if quarters&1 != 0 {
		s, c = c, s.neg()
	}
	if quarters&2 != 0 {
		s, c = s.neg(), c.neg()
	}
	r := angle.plus(-j / angles)
	square := r.hi * r.hi
	sinR := r.plus(r.hi * square * polynomial(square, -1.0/6, 1.0/120, -1.0/5040))
	cosRLessOne := square * polynomial(square, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	return s.add(c.mul(sinR)).plus(s.hi * cosRLessOne)
}

// reduce takes whole quarter turns out of a finite angle.
func reduce(x float64) (angle wide, quarters int) {
	if math.Abs(x) > 0x1p40 {
		return reduceHuge(x)
	}
	const third = math.Pi/2 - 0x1.921fb54442d18p+0 - 0x1.1a62633145c07p-54 // the part of π/2 that a wide lacks
	n := nearest(x * (2 / math.Pi))
	return widen(x).sub(product(n, halfPi.hi)).sub(product(n, halfPi.lo)).plus(-n * third), int(int64(n) & 3)
}

// inverseHalfPi is a word of zeros, then enough binary places of 2/π to take
// turns out of the largest double. π/2 is the sum of n! / (1*3*...*(2n+1)).
var inverseHalfPi = sync.OnceValue(func() (words [21]uint64) {
	const places = 64 * (len(words) - 1)
	power := func(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }
	total, term := new(big.Int), power(places)
	for n := int64(1); term.Sign() > 0; n++ {
		total.Add(total, term)
		term.Mul(term, big.NewInt(n)).Quo(term, big.NewInt(2*n+1))
	}
	for i, b := range total.Quo(power(2*places), total).FillBytes(make([]byte, 8*len(words))) {
		words[i/8] = words[i/8]<<8 | uint64(b)
	}
	return words
})

// reduceHuge is Payne and Hanek's method. The early places of 2/π add only
// whole turns, so it multiplies by the 192 that follow them.
func reduceHuge(x float64) (angle wide, quarters int) {
	mantissa, exponent := wholeParts(x)
	words, first := inverseHalfPi(), exponent+62
	var turns [3]uint64 // the fraction of a turn, highest word first
	var carry uint64
	for i := 2; i >= 0; i-- {
		at, shift := first/64+i, first%64
		high, low := bits.Mul64(mantissa, words[at]<<shift|words[at+1]>>(64-shift))
		turns[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	quarters = int(turns[0]>>61+1) / 2
	rest, unit := widen(-float64(quarters)), 4.0
	for _, word := range turns {
		rest = rest.plus(float64(word>>32) * unit * 0x1p-32).plus(float64(uint32(word)) * unit * 0x1p-64)
		unit *= 0x1p-64
	}
	if x < 0 {
		return rest.mul(halfPi).neg(), -quarters & 3
	}
	return rest.mul(halfPi), quarters & 3
}

// turnedSine is the sine of x plus quarter turns.
func turnedSine(x float64, turn int) float64 {
	if !finite(x) {
		return undefined
	}
	if x == 0 && turn == 0 {
		return x
	}
	angle, quarters := reduce(x)
	return sine(angle, quarters+turn).hi
}

func sin(x float64) float64 { return turnedSine(x, 0) }
func cos(x float64) float64 { return turnedSine(x, 1) }

func tan(x float64) float64 {
	if !finite(x) || x == 0 {
		return sin(x)
	}
	angle, quarters := reduce(x)
	return sine(angle, quarters).div(sine(angle, quarters+1)).hi
}

// quickSine is turnedSine of a float, to some 40 bits.
func quickSine(x float64, turn int) float64 {
	if !(math.Abs(x) < 0x1p30) || x == 0 {
		return turnedSine(x, turn)
	}
	n := nearest(x * (2 / math.Pi))
	r := math.FMA(-n, halfPi.lo, math.FMA(-n, halfPi.hi, x))
	quarters := int(n) + turn
	sign := float64(1 - quarters&2)
	if quarters&1 == 0 {
		return sign * r * polynomial(r*r, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800, 1.0/6227020800)
	}
	return sign * polynomial(r*r, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800, 1.0/479001600)
}

func quickSin(x float64) float64 { return quickSine(x, 0) }
func quickCos(x float64) float64 { return quickSine(x, 1) }
func quickTan(x float64) float64 { return quickSin(x) / quickCos(x) }

// sineOfHalfTurns is the sine of π times a finite x, plus quarter turns.
func sineOfHalfTurns(x float64, turn int) wide {
	x = fmod(x, 2)
	n := nearest(2 * x)
	return sine(pi.times(math.FMA(n, -0.5, x)), int(n)+turn)
}

func sinpi(x float64) float64 {
	if !finite(x) {
		return undefined
	}
	if x == math.Trunc(x) {
		return math.Copysign(0, x)
	}
	return sineOfHalfTurns(x, 0).hi
}

func cospi(x float64) float64 {
	if !finite(x) {
		return undefined
	}
	return sineOfHalfTurns(x, 1).hi
}

// angleOf is the angle of a point with y >= 0, other than the origin. It turns
// the point back by the nearest angle in the table, which leaves a short series.
func angleOf(y, x wide) wide {
	switch {
	case x.hi < 0:
		return pi.sub(angleOf(y, x.neg()))
	case y.hi > x.hi:
		return halfPi.sub(angleOf(x, y))
	}
	slope := y.hi / x.hi
	j := nearest(angles * slope / math.FMA(0.28*slope, slope, 1))
	point := circle[int(j)]
	t := y.mul(point.cos).sub(x.mul(point.sin)).div(x.mul(point.cos).add(y.mul(point.sin)))
	square := t.hi * t.hi
	return t.plus(t.hi * square * polynomial(square, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11)).plus(j / angles)
}

func atan2(y, x float64) float64 {
	larger := max(math.Abs(y), math.Abs(x))
	switch {
	case math.IsNaN(larger):
		return larger
	case larger == 0:
		return atan2(y, math.Copysign(1, x))
	case larger == infinity:
		return atan2(directionOf(y), directionOf(x))
	case math.Abs(y) < x*0x1p-60:
		return y / x
	}
	exponent := math.Ilogb(larger)
	return math.Copysign(angleOf(widen(math.Ldexp(math.Abs(y), -exponent)), widen(math.Ldexp(x, -exponent))).hi, y)
}

// directionOf is a coordinate of a point at infinity, seen from far away.
func directionOf(v float64) float64 {
	if finite(v) {
		return math.Copysign(0, v)
	}
	return math.Copysign(1, v)
}

func atan(x float64) float64 { return atan2(x, 1) }

// otherSide is sqrt(1 - x*x).
func otherSide(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

func asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return undefined
	}
	return math.Copysign(angleOf(widen(math.Abs(x)), otherSide(x)).hi, x)
}

func acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return undefined
	}
	return angleOf(otherSide(x), widen(x)).hi
}
