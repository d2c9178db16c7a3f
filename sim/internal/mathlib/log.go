package mathlib

import "math"

// logOfSteps[j] is the logarithm of j/steps, from 3/4 to 3/2.
var logOfSteps = func() (table [steps*3/2 + 1]wide) {
	// The logarithm of (j+1) / j is twice atanh of 1 / (2j+1).
	rise := func(j int) (total wide) {
		odd := float64(2*j + 1)
		power := widen(2).over(odd)
		for n := 1.0; n < 15; n += 2 {
			total, power = total.add(power.over(n)), power.over(odd*odd)
		}
		return total
	}
	for j := steps; j < steps*3/2; j++ {
		table[j+1] = table[j].add(rise(j))
	}
	for j := steps - 1; j >= steps*3/4; j-- {
		table[j] = table[j+1].sub(rise(j))
	}
	return table
}()

// splitForLog gives a positive normal number as fraction * 2^exponent, with the
// fraction from 3/4 to 3/2, and the step nearest to that fraction.
func splitForLog(x float64) (fraction, exponent, step float64) {
	bits := int64(math.Float64bits(x))
	e := (bits - int64(math.Float64bits(0.75))) >> 52
	fraction = math.Float64frombits(uint64(bits - e<<52))
	return fraction, float64(e), nearest(fraction * steps)
}

// logWide is the logarithm of a positive, finite number.
func logWide(x wide) wide {
	if x.hi < 0x1p-1022 {
		return logWide(x.scale(0x1p64)).sub(ln2.times(64))
	}
	fraction, exponent, step := splitForLog(x.hi)
	m, near := wide{fraction, x.lo / x.hi * fraction}, step/steps
	s := m.plus(-near).div(m.plus(near))
	s = s.plus(s.hi * s.hi * s.hi * polynomial(s.hi*s.hi, 1.0/3, 1.0/5, 1.0/7, 1.0/9))
	return ln2.times(exponent).add(logOfSteps[int(step)]).add(s.scale(2))
}

func positiveFinite(x float64) bool { return x > 0 && x < infinity }

// logIn is the logarithm of x, divided by that of a base.
func logIn(logOfBase wide, x float64) float64 {
	switch {
	case positiveFinite(x):
		return logWide(widen(x)).div(logOfBase).hi
	case x == 0:
		return -infinity
	case x < 0:
		return undefined
	}
	return x
}

func log(x float64) float64   { return logIn(one, x) }
func log2(x float64) float64  { return logIn(ln2, x) }
func log10(x float64) float64 { return logIn(ln10, x) }

func log1p(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-60:
		return x
	case positiveFinite(1 + x):
		return logWide(sum(1, x)).hi
	}
	return log(1 + x)
}

// quickLog is the logarithm of a float, to some 50 bits.
func quickLog(x float64) float64 {
	if !positiveFinite(x) {
		return log(x)
	}
	fraction, exponent, step := splitForLog(x)
	near := float64(step / steps)
	s := (fraction - near) / (fraction + near)
	twice := math.FMA(s*s, math.FMA(s*s, 2.0/5, 2.0/3), 2)
	return math.FMA(s, twice, math.FMA(exponent, math.Ln2, logOfSteps[int(step)].hi))
}

func asinh(x float64) float64 {
	size := math.Abs(x)
	if size < tiny {
		return x
	}
	return math.Copysign(logOfRootSum(size, 1), x)
}

func acosh(x float64) float64 {
	if x < 1 {
		return undefined
	}
	return logOfRootSum(x, -1)
}

// logOfRootSum is log(x + sqrt(x*x + offset)).
func logOfRootSum(x, offset float64) float64 {
	switch {
	case x < 0x1p60:
		return logWide(product(x, x).plus(offset).sqrt().plus(x)).hi
	case x < infinity:
		return logWide(widen(x)).add(ln2).hi
	}
	return x
}

func atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < 1:
		return logWide(sum(1, x).div(sum(1, -x))).hi / 2
	case size == 1:
		return x * infinity
	}
	return undefined
}

// power deals with signs and special values, and leaves the rest to positive.
func power(x, y float64, positive func(x, y float64) float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 2:
		return x * x
	case y == 0 || x == 1 || size == 1 && math.IsInf(y, 0):
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return undefined
	case math.Signbit(x) && y == math.Trunc(y):
		if half := y / 2; half != math.Trunc(half) {
			return -power(size, y, positive)
		}
		return power(size, y, positive)
	case positiveFinite(-x):
		return undefined
	case positiveFinite(size):
		return positive(size, clamp(y, 0x1p70))
	case size == 0 == (y > 0):
		return 0
	}
	return infinity
}

func pow(x, y float64) float64 {
	return power(x, y, func(x, y float64) float64 { return expOf(logWide(widen(x)).times(y)) })
}

func quickPow(x, y float64) float64 {
	return power(x, y, func(x, y float64) float64 { return quickExp(y * quickLog(x)) })
}

// rootOfCube is x to the power of 1/3, or of -1/3 if n is -3.
func rootOfCube(x, n float64) float64 {
	if positiveFinite(math.Abs(x)) {
		return math.Copysign(expOf(logWide(widen(math.Abs(x))).over(n)), x)
	}
	if n < 0 {
		return 1 / x
	}
	return x
}

func cbrt(x float64) float64  { return rootOfCube(x, 3) }
func rcbrt(x float64) float64 { return rootOfCube(x, -3) }

func rsqrt(x float64) float64 {
	if !positiveFinite(x) {
		return 1 / math.Sqrt(x)
	}
	half := math.Ilogb(x) / 2
	return one.div(widen(math.Ldexp(x, -2*half)).sqrt()).ldexp(-half)
}

func hypot(x, y float64) float64 {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return infinity
	}
	larger := max(math.Abs(x), math.Abs(y))
	if !positiveFinite(larger) {
		return larger
	}
	exponent := math.Ilogb(larger)
	x, y = math.Ldexp(x, -exponent), math.Ldexp(y, -exponent)
	return product(x, x).add(product(y, y)).sqrt().ldexp(exponent)
}
