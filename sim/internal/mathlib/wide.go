package mathlib

import "math"

// wide is the unevaluated sum of two doubles, which holds about 106 bits. hi is
// the double nearest to the sum.
type wide struct{ hi, lo float64 }

var (
	one       = wide{1, 0}
	pi        = wide{math.Pi, math.Pi - 0x1.921fb54442d18p+1}
	halfPi    = pi.scale(0.5)
	ln2       = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10      = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
	rootPi    = pi.sqrt()
	rootHalf  = widen(0.5).sqrt()
	infinity  = math.Inf(1)
	undefined = math.Float64frombits(0xfff8 << 48) // the NaN that x86 and the GPU make of doubles
)

func widen(x float64) wide { return wide{x, 0} }

// sum is a + b, exactly. The conversions keep a caller's product from fusing.
func sum(a, b float64) wide {
	a, b = float64(a), float64(b)
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum is sum where b is no larger than a.
func orderedSum(a, b float64) wide {
	a, b = float64(a), float64(b)
	s := a + b
	return wide{s, b - (s - a)}
}

// product is a * b, exactly.
func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a wide) scale(by float64) wide { return wide{float64(a.hi * by), float64(a.lo * by)} }

func (a wide) plus(b float64) wide {
	s := sum(a.hi, b)
	return orderedSum(s.hi, s.lo+a.lo)
}

func (a wide) add(b wide) wide { return a.plus(b.hi).plus(b.lo) }

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) times(b float64) wide {
	p := product(a.hi, b)
	return orderedSum(p.hi, math.FMA(a.lo, b, p.lo))
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, p.lo)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	left := math.FMA(-q, b.lo, math.FMA(-q, b.hi, a.hi)+a.lo)
	return orderedSum(q, left/b.hi)
}

func (a wide) over(b float64) wide { return a.div(widen(b)) }

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	return orderedSum(root, (math.FMA(-root, root, a.hi)+a.lo)/(root+root))
}

// ldexp is the double nearest to a * 2^exponent.
func (a wide) ldexp(exponent int) float64 {
	result := math.Ldexp(a.hi, exponent)
	if math.Abs(result) >= 0x1p-1022 {
		return result
	}
	// A subnormal result is rounded a second time, which may break a false tie.
	lost := a.hi - math.Ldexp(result, -exponent)
	if math.Abs(lost) == math.Ldexp(1, -1075-exponent) && lost*a.lo > 0 {
		return math.Nextafter(result, math.Copysign(infinity, lost))
	}
	return result
}

// polynomial is c[0] + c[1]*x + c[2]*x*x + ...
func polynomial(x float64, c ...float64) float64 {
	total := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		total = math.FMA(total, x, c[i])
	}
	return total
}

// nearest rounds a number below 2^51 to an integer, by pushing its fraction out.
func nearest(x float64) float64 { return (float64(x) + 0x1.8p52) - 0x1.8p52 }

// taylor adds up x^n / n! for n = first, first+step, ..., with the sign of each
// term that of the one before it times sign. It is slow, and fills tables.
func taylor(x wide, first, step int, sign float64) (total wide) {
	term := one
	for n := range 30 {
		if n%step == first {
			total = total.add(term)
			term = term.scale(sign)
		}
		term = term.mul(x).over(float64(n + 1))
	}
	return total
}

// wholeParts gives the size of a finite x as mantissa * 2^exponent.
func wholeParts(x float64) (mantissa uint64, exponent int) {
	fraction, exponent := math.Frexp(math.Abs(x))
	return uint64(fraction * (1 << 53)), exponent - 53
}

func finite(x float64) bool { return math.Abs(x) < infinity }
