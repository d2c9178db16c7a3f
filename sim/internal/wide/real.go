package wide

import (
	"math"
	"math/big"

	"github.com/warpglass/warpglass/sim/internal/ir"
)

// A long double has 64 bits of significand in Low, and a sign and an exponent in High.
const (
	precision   = 64
	signBit     = 1 << 15
	topExponent = signBit - 1 // of infinities and NaNs
	bias        = 16383 + precision - 1
)

func realOf(f float64) *big.Float {
	if math.IsNaN(f) {
		return nil
	}
	return big.NewFloat(f)
}

// Negative reports whether a long double has its sign bit set.
func (n Number) Negative() bool { return n.High&signBit != 0 }

// Real is the value of a long double, or nil for a NaN.
func (n Number) Real() *big.Float {
	x := new(big.Float).SetUint64(n.Low)
	switch exponent := int(n.High & topExponent); {
	case exponent != topExponent:
		x.SetMantExp(x, max(exponent, 1)-bias)
	case n.Low<<1 != 0:
		return nil
	default:
		x.SetInf(false)
	}
	if n.Negative() {
		x.Neg(x)
	}
	return x
}

// FromReal rounds a value, or nil for a NaN, to a long double.
func FromReal(x *big.Float) (n Number) {
	if x == nil {
		return Number{3 << 62, topExponent}
	}
	if x.Signbit() {
		n.High = signBit
	}
	if x.Sign() == 0 {
		return n
	}
	size := func(x *big.Float) int { return x.MantExp(nil) - precision + bias }
	// Below the least exponent, bits fall off the end.
	bits := max(precision+min(size(x)-1, 0), 1)
	rounded := new(big.Float).SetPrec(uint(bits)).Abs(x)
	exponent := size(rounded)
	if x.IsInf() || exponent >= topExponent {
		return Number{1 << 63, n.High | topExponent}
	}
	n.Low, _ = rounded.SetMantExp(rounded, bias-max(exponent, 1)).Uint64()
	n.High |= uint64(max(exponent, 0))
	return n
}

// Parse reads a decimal or hexadecimal number, without a suffix, as a long double.
func Parse(text string) (Number, error) {
	x, _, err := big.ParseFloat(text, 0, precision, big.ToNearestEven)
	return FromReal(x), err
}

func realOperation(op ir.Op, a, b Number) Number {
	if op == ir.Neg {
		return Number{a.Low, a.High ^ signBit}
	}
	x, y := a.Real(), b.Real()
	switch {
	case op == ir.Ne && (x == nil || y == nil):
		return Number{Low: 1}
	case op >= ir.Eq && (x == nil || y == nil):
		return Number{}
	case op >= ir.Eq:
		return compared(op, x.Cmp(y))
	case x == nil:
		return a
	case y == nil:
		return b
	case invalid(op, x, y): // the NaN that x86 makes is negative
		return Number{3 << 62, signBit | topExponent}
	}
	return FromReal(realOperations[op](new(big.Float).SetPrec(precision), x, y))
}

var realOperations = map[ir.Op]func(z, x, y *big.Float) *big.Float{
	ir.Add: (*big.Float).Add, ir.Sub: (*big.Float).Sub, ir.Mul: (*big.Float).Mul, ir.Div: (*big.Float).Quo,
}

// invalid reports whether an operation on two numbers gives a NaN.
func invalid(op ir.Op, x, y *big.Float) bool {
	bothInfinite := x.IsInf() && y.IsInf()
	switch op {
	case ir.Mul:
		return x.IsInf() && y.Sign() == 0 || y.IsInf() && x.Sign() == 0
	case ir.Div:
		return bothInfinite || x.Sign() == 0 && y.Sign() == 0
	default:
		return bothInfinite && (x.Sign() == y.Sign()) == (op == ir.Sub)
	}
}
