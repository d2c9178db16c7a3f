package consteval

import (
	"cmp"
	"math"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Float is the number that the bits of a float or a double stand for.
func Float(rep types.Rep, bits uint64) float64 {
	if rep == types.F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// FloatBits rounds x to a float or a double.
func FloatBits(rep types.Rep, x float64) uint64 {
	if rep == types.F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Unary computes an ir.Unary.
func Unary(op ir.Op, rep types.Rep, x uint64) uint64 {
	switch {
	case op == ir.Not:
		return x ^ 1
	case op == ir.Complement:
		return rep.Wrap(^x)
	case rep.Float():
		return x ^ 1<<(8*rep.Size()-1)
	default:
		return rep.Wrap(-x)
	}
}

// Binary computes an ir.Binary whose left operand has the representation rep.
// It fails where the language gives no answer, and so host and device differ:
// a division by zero, a shift by too much, or a NaN.
func Binary(op ir.Op, rep types.Rep, x, y uint64) (bits uint64, ok bool) {
	switch {
	case rep.Float():
		return floatBinary(op, rep, Float(rep, x), Float(rep, y))
	case (op == ir.Div || op == ir.Rem) && y == 0, (op == ir.Shl || op == ir.Shr) && y >= uint64(8*rep.Size()):
		return 0, false
	case rep.Signed():
		return rep.Wrap(integerBinary(op, int64(x), int64(y))), true
	default:
		return rep.Wrap(integerBinary(op, x, y)), true
	}
}

func integerBinary[T int64 | uint64](op ir.Op, x, y T) uint64 {
	switch op {
	case ir.Add:
		return uint64(x + y)
	case ir.Sub:
		return uint64(x - y)
	case ir.Mul:
		return uint64(x * y)
	case ir.Div:
		return uint64(x / y)
	case ir.Rem:
		return uint64(x % y)
	case ir.And:
		return uint64(x & y)
	case ir.Or:
		return uint64(x | y)
	case ir.Xor:
		return uint64(x ^ y)
	case ir.Shl:
		return uint64(x << y)
	case ir.Shr:
		return uint64(x >> y)
	default:
		return compare(op, x, y)
	}
}

// floatBinary computes floats in double, which is wide enough that rounding twice does no harm.
func floatBinary(op ir.Op, rep types.Rep, x, y float64) (uint64, bool) {
	var result float64
	switch op {
	case ir.Add:
		result = x + y
	case ir.Sub:
		result = x - y
	case ir.Mul:
		result = x * y
	case ir.Div:
		result = x / y
	default:
		return compare(op, x, y), true
	}
	return FloatBits(rep, result), !math.IsNaN(result)
}

func compare[T cmp.Ordered](op ir.Op, x, y T) uint64 {
	switch op {
	case ir.Eq:
		return truth(x == y)
	case ir.Ne:
		return truth(x != y)
	case ir.Lt:
		return truth(x < y)
	case ir.Le:
		return truth(x <= y)
	case ir.Gt:
		return truth(x > y)
	default:
		return truth(x >= y)
	}
}

// Convert computes an ir.Convert between scalars. A float that an integer
// cannot hold goes to the nearest that it can, as in both compilers' constants.
func Convert(from, to *types.Type, bits uint64) uint64 {
	in, out := from.Rep(), to.Rep()
	switch {
	case to.Kind == types.Bool && in.Float():
		return truth(Float(in, bits) != 0)
	case to.Kind == types.Bool:
		return truth(bits != 0)
	case in.Float() && out.Float():
		return FloatBits(out, Float(in, bits))
	case in.Float():
		return saturate(out, Float(in, bits))
	case out.Float() && in.Signed():
		return fromInteger(out, int64(bits))
	case out.Float():
		return fromInteger(out, bits)
	default:
		return out.Wrap(bits)
	}
}

func fromInteger[T int64 | uint64](rep types.Rep, x T) uint64 {
	if rep == types.F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(float64(x))
}

func saturate(rep types.Rep, x float64) uint64 {
	lowest, highest := uint64(0), rep.Wrap(math.MaxUint64)
	if rep.Signed() {
		lowest = rep.Wrap(1 << (8*rep.Size() - 1))
		highest = ^lowest
	}
	switch {
	case math.IsNaN(x):
		return 0
	case x >= float64(highest):
		return highest
	case x <= float64(int64(lowest)):
		return lowest
	case x < 0:
		return uint64(int64(x))
	default:
		return uint64(x)
	}
}
