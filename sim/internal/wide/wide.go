// Package wide computes in the types that no register holds: the two 128-bit
// integers, and x86's 80-bit long double. Programs reach it through one builtin
// that takes and gives 64-bit halves, so the VM needs to know nothing of them.
package wide

import (
	"math"
	"math/big"

	"github.com/warpglass/warpglass/sim/internal/ir"
)

// Number is the 16 bytes of a value. A narrower one is in Low.
type Number struct{ Low, High uint64 }

// Kind says what a Number holds.
type Kind uint8

// The kinds. Arithmetic is done in the first three, the greater of two winning.
const (
	Int128 Kind = iota
	Uint128
	LongDouble
	Float
	Double
)

// Names are those of the types, by Kind.
var Names = [...]string{Int128: "__int128", Uint128: "unsigned __int128", LongDouble: "long double"}

// Operation is what one call of the builtin does.
type Operation struct {
	// Op applies if From and To are equal; otherwise this is a conversion.
	Op       ir.Op
	From, To Kind
	// High asks for the upper half of the result.
	High bool
}

// BuiltinName is the function that takes an Operation's Code, then the halves of two Numbers.
const BuiltinName = "__wide"

// Code packs an operation into a number.
func (o Operation) Code() int64 {
	code := int64(o.Op) | int64(o.From)<<8 | int64(o.To)<<16
	if o.High {
		code |= 1 << 24
	}
	return code
}

// UsesLongDouble reports whether an Operation's Code takes or gives a long double.
func UsesLongDouble(code uint64) bool {
	return Kind(code>>8) == LongDouble || Kind(code>>16) == LongDouble
}

// Call is the builtin. It fails only for an integer division by zero.
func Call(args []uint64) (half uint64, ok bool) {
	code, a, b := args[0], Number{args[1], args[2]}, Number{args[3], args[4]}
	op, from, to := ir.Op(code), Kind(code>>8), Kind(code>>16)
	var result Number
	switch {
	case from != to:
		result = convert(a, from, to)
	case from == LongDouble:
		result = realOperation(op, a, b)
	case (op == ir.Div || op == ir.Rem) && b == Number{}:
		return 0, false
	default:
		result = integerOperation(op, integerOf(a, from), integerOf(b, from))
	}
	if code>>24 != 0 {
		return result.High, true
	}
	return result.Low, true
}

func integerOf(n Number, kind Kind) *big.Int {
	x := new(big.Int).SetUint64(n.High)
	if kind == Int128 {
		x.SetInt64(int64(n.High))
	}
	return x.Or(x.Lsh(x, 64), new(big.Int).SetUint64(n.Low))
}

var lowMask = new(big.Int).SetUint64(math.MaxUint64)

// wrap keeps the low 128 bits, in two's complement.
func wrap(x *big.Int) Number {
	low := new(big.Int).And(x, lowMask).Uint64()
	return Number{low, x.And(x.Rsh(x, 64), lowMask).Uint64()}
}

func integerOperation(op ir.Op, x, y *big.Int) Number {
	shift := uint(new(big.Int).And(y, big.NewInt(127)).Uint64())
	switch op {
	case ir.Neg:
		return wrap(x.Neg(x))
	case ir.Shl:
		return wrap(x.Lsh(x, shift))
	case ir.Shr:
		return wrap(x.Rsh(x, shift))
	}
	if apply := integerOperations[op]; apply != nil {
		return wrap(apply(x, x, y))
	}
	return compared(op, x.Cmp(y))
}

var integerOperations = map[ir.Op]func(z, x, y *big.Int) *big.Int{
	ir.Add: (*big.Int).Add, ir.Sub: (*big.Int).Sub, ir.Mul: (*big.Int).Mul, ir.Div: (*big.Int).Quo, ir.Rem: (*big.Int).Rem,
	ir.And: (*big.Int).And, ir.Or: (*big.Int).Or, ir.Xor: (*big.Int).Xor,
}

func compared(op ir.Op, order int) Number {
	holds := [...]bool{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0}[op-ir.Eq]
	if holds {
		return Number{Low: 1}
	}
	return Number{}
}

func convert(n Number, from, to Kind) Number {
	var x *big.Float
	switch from {
	case LongDouble:
		x = n.Real()
	case Double:
		x = realOf(math.Float64frombits(n.Low))
	default:
		x = new(big.Float).SetInt(integerOf(n, from))
	}
	switch {
	case to == LongDouble:
		return FromReal(x)
	case x == nil && to == Float:
		return Number{Low: 0x7fc0_0000}
	case x == nil && to == Double:
		return Number{Low: 0x7ff8_0000_0000_0000}
	case to == Float:
		f, _ := x.Float32()
		return Number{Low: uint64(math.Float32bits(f))}
	case to == Double:
		f, _ := x.Float64()
		return Number{Low: math.Float64bits(f)}
	case x == nil || x.IsInf():
		return Number{Low: 1 << 63}
	default:
		whole, _ := x.Int(nil)
		return wrap(whole)
	}
}
