package mathlib

import (
	"fmt"
	"math"

	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Up to besselSeriesEnd, the power series lose few enough of a wide number's bits.
// Beyond it the asymptotic ones reach 20 digits before they turn.
const besselSeriesEnd = 25

var eulerGamma = wide{0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58}

// besselSeries adds up (x/2)^n * (sign*x²/4)^k / (k! (n+k)!). The second sum weighs
// each term with the harmonic numbers of k and of k+n, for an n of 0 or 1.
func besselSeries(n int, x, sign float64) (plain, weighted wide) {
	term, step, harmonics := one, product(x/2, sign*x/2), widen(float64(n))
	for i := 1; i <= n && term.hi != 0; i++ {
		term = term.times(x / 2).over(float64(i))
	}
	for k := 1.0; math.Abs(term.hi) > math.Abs(plain.hi)*0x1p-80; k++ {
		plain, weighted = plain.add(term), weighted.add(term.mul(harmonics))
		term, harmonics = term.mul(step).over(k*(k+float64(n))), harmonics.add(one.over(k)).add(one.over(k+float64(n)))
	}
	return plain, weighted
}

// hankelTerms adds up the asymptotic series of order n by its terms' places modulo 4.
func hankelTerms(n int, x float64) (sums [4]wide) {
	term := one
	for k := 1; k < 2*besselSeriesEnd && math.Abs(term.hi) > 0x1p-80; k++ {
		sums[(k-1)%4] = sums[(k-1)%4].add(term)
		term = term.times(float64(4*n*n - (2*k-1)*(2*k-1))).over(8 * float64(k)).over(x)
	}
	return sums
}

// bessel is J and Y of order 0 or 1, for a finite x above zero.
func bessel(n int, x float64) (j, y wide) {
	if x <= besselSeriesEnd {
		j, weighted := besselSeries(n, x, -1)
		y = j.mul(logWide(widen(x)).sub(ln2).add(eulerGamma)).sub(weighted.scale(0.5)).sub(widen(float64(n)).over(x))
		return j, y.div(halfPi)
	}
	terms := hankelTerms(n, x)
	p, q := terms[0].sub(terms[2]), terms[1].sub(terms[3])
	angle, quarters := reduce(x)
	s, c := sine(angle, quarters-n), sine(angle, quarters-n+1)
	cosine, sine, size := c.add(s), s.sub(c), rootPi.mul(widen(x).sqrt())
	return p.mul(cosine).sub(q.mul(sine)).div(size), p.mul(sine).add(q.mul(cosine)).div(size)
}

// mostOrder bounds the steps of a recurrence, and so the time of a call.
const mostOrder = 1 << 12

func jn(n int, x float64) float64 {
	switch {
	case math.IsNaN(x):
		return undefined
	case math.Signbit(x):
		return jn(n, -x) * float64(1-n&1*2)
	case x == infinity:
		return 0
	case x <= besselSeriesEnd:
		j, _ := besselSeries(n, x, -1)
		return j.hi
	}
	before, _ := bessel(0, x)
	j, _ := bessel(1, x)
	if n == 0 {
		return before.hi
	}
	// Going up is stable only below x. From there the ratios of neighbours come from above.
	rising := min(n, int(min(x, mostOrder)))
	j = raise(before, j, rising, x)
	var ratio wide
	for k := n + 100; k > rising; k-- {
		if ratio = one.div(widen(float64(2 * k)).over(x).sub(ratio)); k <= n {
			j = j.mul(ratio)
		}
	}
	return j.hi
}

// raise takes orders 0 and 1 of either kind to order n.
func raise(before, now wide, n int, x float64) wide {
	for k := 1; k < n; k++ {
		before, now = now, now.times(float64(2*k)).over(x).sub(before)
	}
	return now
}

func yn(n int, x float64) float64 {
	switch {
	case !(x >= 0):
		return undefined
	case x == 0:
		return -infinity
	case x == infinity:
		return 0
	}
	_, y := bessel(0, x)
	if n > 0 {
		_, next := bessel(1, x)
		y = raise(y, next, n, x)
	}
	if math.IsNaN(y.hi) { // it overflowed on the way
		return -infinity
	}
	return y.hi
}

// besselI is the modified function of order 0 or 1.
func besselI(n int, x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case math.Signbit(x):
		return besselI(n, -x) * float64(1-2*n)
	case x <= besselSeriesEnd:
		i, _ := besselSeries(n, x, 1)
		return i.hi
	}
	x = min(x, 1000)
	terms := hankelTerms(n, x)
	fraction, exponent := expSplit(widen(x))
	return terms[0].add(terms[2]).sub(terms[1]).sub(terms[3]).mul(fraction).div(pi.times(2 * x).sqrt()).ldexp(exponent)
}

// ofOrder is jn or yn as C has it. A GPU has no negative orders.
func ofOrder[T float](s side, f func(n int, x float64) float64) overload {
	call := func(c *native.Call) {
		n := c.Int(0)
		if abs(n) > mostOrder {
			libc.Unsupported(c, fmt.Sprintf("Bessel functions of an order above %d", mostOrder))
		}
		result := T(f(int(abs(n)), c.Float(1)))
		switch {
		case n < 0 && s.onDevice:
			result = settle(T(undefined))
		case n < 0 && n&1 != 0:
			result = -result
		case s.onDevice:
			result = settle(result)
		}
		if single, ok := any(result).(float32); ok {
			c.ReturnFloat(single)
		} else {
			c.ReturnDouble(float64(result))
		}
	}
	return overload{signature{repOf[T](), types.I32, repOf[T]()}, native.Builtin{Call: call, Work: 5000}}
}
