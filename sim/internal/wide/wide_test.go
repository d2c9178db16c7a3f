package wide

import (
	"math"
	"testing"

	"github.com/warpglass/warpglass/sim/internal/ir"
)

func apply(operation Operation, a, b Number) (result Number, ok bool) {
	result.Low, ok = Call([]uint64{uint64(operation.Code()), a.Low, a.High, b.Low, b.High})
	operation.High = true
	result.High, _ = Call([]uint64{uint64(operation.Code()), a.Low, a.High, b.Low, b.High})
	return result, ok
}

// The bits are those of x86's 80-bit format.
var (
	one, two, three = Number{1 << 63, 0x3fff}, Number{1 << 63, 0x4000}, Number{3 << 62, 0x4000}
	greatest, least = Number{math.MaxUint64, 0x7ffe}, Number{1 << 63, 1}
	infinity, nan   = Number{1 << 63, 0x7fff}, Number{3 << 62, 0xffff}
	minusOne        = Number{math.MaxUint64, math.MaxUint64}
)

func TestOperations(t *testing.T) {
	for name, c := range map[string]struct {
		operation  Operation
		a, b, want Number
	}{
		"a third rounds up":       {Operation{Op: ir.Div, From: LongDouble, To: LongDouble}, one, three, Number{0xaaaa_aaaa_aaaa_aaab, 0x3ffd}},
		"overflow":                {Operation{Op: ir.Mul, From: LongDouble, To: LongDouble}, greatest, two, infinity},
		"gradual underflow":       {Operation{Op: ir.Div, From: LongDouble, To: LongDouble}, least, two, Number{1 << 62, 0}},
		"a subnormal grows back":  {Operation{Op: ir.Mul, From: LongDouble, To: LongDouble}, Number{1 << 62, 0}, two, least},
		"underflow to zero":       {Operation{Op: ir.Mul, From: LongDouble, To: LongDouble}, least, least, Number{}},
		"division by zero":        {Operation{Op: ir.Div, From: LongDouble, To: LongDouble}, one, Number{}, infinity},
		"zero over zero":          {Operation{Op: ir.Div, From: LongDouble, To: LongDouble}, Number{}, Number{}, nan},
		"infinity minus itself":   {Operation{Op: ir.Sub, From: LongDouble, To: LongDouble}, infinity, infinity, nan},
		"a NaN equals nothing":    {Operation{Op: ir.Eq, From: LongDouble, To: LongDouble}, nan, nan, Number{}},
		"to double":               {Operation{From: LongDouble, To: Double}, greatest, Number{}, Number{Low: math.Float64bits(math.Inf(1))}},
		"from double":             {Operation{From: Double, To: LongDouble}, Number{Low: math.Float64bits(3)}, Number{}, three},
		"carry":                   {Operation{Op: ir.Add}, Number{Low: math.MaxUint64}, Number{Low: 1}, Number{High: 1}},
		"signed shift":            {Operation{Op: ir.Shr}, minusOne, Number{Low: 100}, minusOne},
		"unsigned shift":          {Operation{Op: ir.Shr, From: Uint128, To: Uint128}, minusOne, Number{Low: 127}, Number{Low: 1}},
		"unsigned to long double": {Operation{From: Uint128, To: LongDouble}, minusOne, Number{}, Number{1 << 63, 0x3fff + 128}},
	} {
		if got, ok := apply(c.operation, c.a, c.b); !ok || got != c.want {
			t.Errorf("%s: got %x, %v; want %x", name, got, ok, c.want)
		}
	}
}

func TestIntegerDivisionByZeroFails(t *testing.T) {
	if _, ok := apply(Operation{Op: ir.Rem}, Number{Low: 1}, Number{}); ok {
		t.Error("1 % 0 has a result")
	}
}
