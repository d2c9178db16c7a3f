package compile

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/consteval"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// toFloat lists the conversions to float and to double.
var toFloat = [...][2]bytecode.Op{
	types.I32: {bytecode.I32ToF32, bytecode.I32ToF64}, types.U32: {bytecode.U32ToF32, bytecode.U32ToF64},
	types.I64: {bytecode.I64ToF32, bytecode.I64ToF64}, types.U64: {bytecode.U64ToF32, bytecode.U64ToF64},
	types.F32: {1: bytecode.F32ToF64}, types.F64: {0: bytecode.F64ToF32},
}

func (b *builder) convert(e *ir.Convert) value {
	from, to := e.X.Type().Rep(), e.T.Rep()
	toBool := e.T.Kind == types.Bool && e.X.Type().Kind != types.Bool
	if to == types.NoRep || from == to && !toBool {
		return b.valueAs(e.X, e.T)
	}
	if narrower := b.inFloat(e); narrower != nil {
		return b.value(narrower)
	}
	x := b.reg(e.X)
	switch {
	case toBool:
		x = b.compute(operation(ir.Ne, from), x, b.constant(from.Size() == 8, 0))
	case to.Float():
		x = b.compute(toFloat[max(from, types.I32)][to-types.F32], x)
	case from.Float():
		x = b.floatToInteger(x, from, to)
	default:
		x = b.resize(x, from, to)
	}
	return value{reg: x}
}

// floatToInteger goes through the instruction that each side has. A GPU clamps,
// and x86 gives the lowest signed number for whatever is out of range.
func (b *builder) floatToInteger(x reg, from, to types.Rep) reg {
	via := to
	if to < types.I32 {
		if via = types.I32; b.onDevice && !to.Signed() {
			via = types.U32
		}
	}
	if !b.onDevice && via == types.U32 {
		via = types.I64
	}
	ops := fromFloat[0]
	if b.onDevice {
		ops = fromFloat[1]
	}
	op := ops[from-types.F32][via-types.I32]
	if op == 0 {
		x, op = b.compute(bytecode.F32ToF64, x), ops[1][via-types.I32]
	}
	return b.resize(b.compute(op, x), via, to)
}

// fromFloat lists the host's and the device's conversions to an integer, from float and from double.
var fromFloat = [2][2]byRep{
	{{bytecode.F32ToI32, 0, bytecode.F32ToI64}, {bytecode.F64ToI32, 0, bytecode.F64ToI64, bytecode.F64ToU64}},
	{{bytecode.GPUF32ToI32, bytecode.GPUF32ToU32}, {bytecode.GPUF64ToI32, bytecode.GPUF64ToU32, bytecode.GPUF64ToI64, bytecode.GPUF64ToU64}},
}

// resize converts between integers.
func (b *builder) resize(x reg, from, to types.Rep) reg {
	wide, constant := to.Size() == 8, b.regs[x].constant
	switch {
	case b.regs[x].wide == wide:
	case constant && wide && from.Signed():
		x = b.constant(true, uint64(int32(b.regs[x].bits)))
	case constant:
		x = b.constant(wide, b.regs[x].bits)
	case !wide:
		x = b.compute(bytecode.Truncate, x)
	case from.Signed():
		x = b.compute(bytecode.ExtendI32, x)
	default:
		x = b.compute(bytecode.ExtendU32, x)
	}
	if from == to {
		return x
	}
	return b.narrow(x, to)
}

// narrow extends the low bits of x, if a representation has fewer than 32.
func (b *builder) narrow(x reg, to types.Rep) reg {
	switch to {
	case types.I8:
		return b.compute(bytecode.Extend8, x)
	case types.I16:
		return b.compute(bytecode.Extend16, x)
	case types.U8, types.U16:
		return b.compute(bytecode.And32, x, b.small(1<<(to.Size()*8)-1))
	}
	return x
}

func floatOf(c *ir.Const) float64 { return consteval.Float(c.T.Rep(), c.Bits) }

func floatConst(node ir.Node, v float64) *ir.Const {
	return &ir.Const{Node: node, Bits: consteval.FloatBits(node.T.Rep(), v)}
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
