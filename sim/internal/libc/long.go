package libc

import (
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// longSize is the size of a long double.
const longSize = 16

func loadLong(c *native.Call, at memory.Pointer) wide.Number {
	return wide.Number{Low: load64(c, at), High: load64(c, at.Add(8)) & 0xffff}
}

// chargeDigits pays for turning a long double to or from decimal, which is quadratic in math/big.
func chargeDigits(c *native.Call, n wide.Number) {
	if exponent := int64(n.High&0x7fff) - 0x3fff; n.Low != 0 && exponent != 0x4000 { // neither zero nor infinite
		c.Charge(1000 + exponent*exponent/64)
	}
}

func longFunction(_ *Library, c *native.Call) {
	c.Charge(20_000)
	n, known := wide.Apply(text(c, 0), loadLong(c, c.Pointer(1)), loadLong(c, c.Pointer(2)))
	if !known {
		Unsupported(c, "this function of a long double")
	}
	c.Write(c.Pointer(3), parsed{bits: n.Low, high: n.High}.bytes(longSize))
}

// Wide is the builtin behind long double and 128-bit integers, which no header declares.
func Wide() native.Builtin {
	return native.Builtin{Work: 200, Call: func(c *native.Call) {
		var ok bool
		if c.Result, ok = wide.Call(c.Args); ok {
			return
		}
		c.Report(diag.Diagnostic{Kind: diag.DivideByZero, Message: c.Who() + " divides an integer by zero", Help: "test the divisor first"})
		if !c.OnDevice() {
			c.Crash(native.SigArithmetic)
		}
	}}
}
