package compile

import (
	"math"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/consteval"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// product is x * y, or its negation.
type product struct {
	x, y    ir.Expr
	negated bool
}

func floatOf(c *ir.Const) float64 { return consteval.Float(c.T.Rep(), c.Bits) }

func floatConst(node ir.Node, v float64) *ir.Const {
	return &ir.Const{Node: node, Bits: consteval.FloatBits(node.T.Rep(), v)}
}

// unsigned takes the minus signs off a floating-point expression.
func unsigned(expr ir.Expr) (bare ir.Expr, negated bool) {
	switch e := expr.(type) {
	case *ir.Unary:
		bare, negated = unsigned(e.X)
		return bare, !negated
	case *ir.Convert:
		if e.T.Rep() == e.X.Type().Rep() {
			return unsigned(e.X)
		}
	}
	return expr, false
}

// productIn finds a multiplication, or a division that is exactly one.
func productIn(expr ir.Expr) *product {
	bare, negated := unsigned(expr)
	e, ok := bare.(*ir.Binary)
	if !ok {
		return nil
	}
	x, xNegated := unsigned(e.X)
	y, yNegated := unsigned(e.Y)
	if c, ok := y.(*ir.Const); ok && e.Op == ir.Div {
		if fraction, exponent := math.Frexp(floatOf(c)); math.Abs(fraction) == 0.5 && exponent > -120 && exponent < 120 {
			y = floatConst(c.Node, 1/floatOf(c))
		} else {
			return nil
		}
	} else if e.Op != ir.Mul {
		return nil
	}
	return &product{x, y, negated != (xNegated != yNegated)}
}

// fuse rounds a product and a sum once, as nvcc does. Of two products it takes
// the first, unless only that one is subtracted.
func (b *builder) fuse(e *ir.Binary) (r reg, ok bool) {
	if !b.onDevice || !e.T.IsFloat() || e.Op != ir.Add && e.Op != ir.Sub {
		return 0, false
	}
	signed := func(x ir.Expr, negated bool) reg {
		if negated {
			return b.unary(ir.Neg, b.reg(x), e.T)
		}
		return b.reg(x)
	}
	op, subtracts := byWidth(isWide(e.T), bytecode.FusedF32, bytecode.FusedF64), e.Op == ir.Sub
	switch first, second := productIn(e.X), productIn(e.Y); {
	case first != nil && (second == nil || !first.negated || second.negated != subtracts):
		return b.compute(op, signed(first.x, first.negated), b.reg(first.y), signed(e.Y, subtracts)), true
	case second != nil:
		addend := b.reg(e.X)
		return b.compute(op, signed(second.x, second.negated != subtracts), b.reg(second.y), addend), true
	}
	return 0, false
}

// inFloat rewrites a sum of two floats that is done in double and then made a
// float, as in x = a*b + 1.0. That rounds the same, so nvcc adds in float, and
// may then fuse. It gives nil for anything else.
func (b *builder) inFloat(e *ir.Convert) ir.Expr {
	sum, ok := e.X.(*ir.Binary)
	if !b.onDevice || !ok || e.T.Rep() != types.F32 || sum.T.Rep() != types.F64 || sum.Op != ir.Add && sum.Op != ir.Sub {
		return nil
	}
	narrowed := func(operand ir.Expr) ir.Expr {
		switch x := operand.(type) {
		case *ir.Convert:
			if x.X.Type().Rep() == types.F32 {
				return x.X
			}
		case *ir.Const:
			if c := floatConst(e.Node, floatOf(x)); floatOf(c) == floatOf(x) {
				return c
			}
		}
		return nil
	}
	if x, y := narrowed(sum.X), narrowed(sum.Y); x != nil && y != nil {
		return &ir.Binary{Node: e.Node, Op: sum.Op, X: x, Y: y}
	}
	return nil
}
