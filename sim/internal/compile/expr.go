package compile

import (
	"fmt"
	"math"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/consteval"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (b *builder) reg(e ir.Expr) reg { return b.inReg(b.value(e)) }

// effects evaluates an expression whose value nothing uses.
func (b *builder) effects(expr ir.Expr) {
	switch e := expr.(type) {
	case *ir.LocalRef, *ir.GlobalRef, *ir.Deref, *ir.Member:
		b.place(e)
	case *ir.Call:
		b.call(e, false)
	default:
		b.value(e)
	}
}

func (b *builder) value(expr ir.Expr) value {
	switch e := expr.(type) {
	case *ir.Const:
		return value{reg: b.constant(isWide(e.T), e.Bits)}
	case *ir.Load:
		return b.load(b.place(e.Place))
	case *ir.Addr:
		p := b.place(e.Place)
		return value{address: &p.address}
	case *ir.FuncAddr:
		index := b.linker.funcs[e.Func].index
		b.takes = append(b.takes, index)
		return value{reg: b.constant(true, uint64(bytecode.FuncPointer(index)))}
	case *ir.Special:
		in := &instr{op: bytecode.Special, d: b.temp(false), imm: int32(e.Register)*3 + int32(e.Axis)}
		if e.Register == ir.ThreadIdx {
			in.op = bytecode.ThreadIndex
		}
		return value{reg: b.add(in).d}
	case *ir.Unary:
		return value{reg: b.unary(e.Op, b.reg(e.X), e.T)}
	case *ir.Binary:
		return value{reg: b.binary(e)}
	case *ir.Offset:
		return b.offset(e)
	case *ir.Convert:
		return b.convert(e)
	case *ir.Logical:
		return b.either(e, e.T, func() value { return value{reg: b.small(1)} }, func() value { return value{reg: b.small(0)} })
	case *ir.Choose:
		return b.either(e.Cond, e.T, func() value { return b.valueAs(e.Then, e.T) }, func() value { return b.valueAs(e.Else, e.T) })
	case *ir.Seq:
		if len(e.List) == 0 {
			return value{}
		}
		for _, x := range e.List[:len(e.List)-1] {
			b.effects(x)
		}
		return b.valueAs(e.List[len(e.List)-1], e.T)
	case *ir.Assign:
		return b.assign(e)
	case *ir.Update:
		return b.update(e)
	case *ir.Old:
		return b.old
	case *ir.Copy:
		from := b.place(e.From)
		b.copy(b.place(e.To), from)
	case *ir.Zero:
		b.zero(b.place(e.Place))
	case *ir.Call:
		defer func(outer bool) { b.passing = outer }(b.passing)
		b.passing = passesOn(e.Func)
		return b.call(e, true)
	case *ir.Launch:
		b.launch(e)
	case *ir.Alloca:
		in := &instr{op: bytecode.Alloca, d: b.temp(true), args: []reg{b.reg(e.Bytes)}, imm: int32(b.out.Allocas), site: b.ownSite()}
		in.site.Name, in.site.Type = e.Name, e.T.Elem
		b.out.Allocas++
		return value{reg: b.add(in).d}
	case *ir.Throw:
		b.throw()
	case *ir.Run:
		b.stmt(e.Body)
	default:
		panic(fmt.Sprintf("%T is not a value", expr))
	}
	return value{}
}

// valueAs is the value of e, unless the wanted type is void.
func (b *builder) valueAs(e ir.Expr, wanted *types.Type) value {
	if isScalar(wanted) {
		return b.value(e)
	}
	b.effects(e)
	return value{}
}

func (b *builder) either(cond ir.Expr, t *types.Type, then, otherwise func() value) (result value) {
	yes, no, end := &block{}, &block{}, &block{}
	if isScalar(t) {
		result.reg = b.temp(isWide(t))
	}
	side := func(start *block, evaluate func() value) {
		b.begin(start)
		if x := evaluate(); result.reg != 0 {
			b.add(b.moveTo(result.reg, b.inReg(x), nil))
		}
		b.jump(end)
	}
	b.decide(cond, yes, no)
	side(yes, then)
	side(no, otherwise)
	b.begin(end)
	return result
}

func (b *builder) assign(e *ir.Assign) value {
	outer := b.target
	if isPointer(e.T) && b.visible(e.Place.Where()) {
		b.target = e.Place
	}
	x := b.value(e.Value)
	b.target = outer
	var source *instr
	if code := b.current.code; len(code) > 0 && code[len(code)-1].op == bytecode.Load && code[len(code)-1].d == x.reg {
		source = code[len(code)-1]
	}
	p := b.place(e.Place)
	if p.moves = source != nil && p.variable == nil && p.bitField == nil && source.rep.Size() == p.t.Size(); p.moves {
		source.site.Moves = true
	}
	return b.store(p, x)
}

func (b *builder) update(e *ir.Update) value {
	p := b.place(e.Place)
	outer, old := b.old, b.load(p)
	b.old = old
	x := b.value(e.Value)
	b.old = outer
	if x = b.store(p, x); e.Post {
		return old
	}
	return x
}

func (b *builder) unary(op ir.Op, x reg, t *types.Type) reg {
	wide := isWide(t)
	xor := byWidth(wide, bytecode.Xor32, bytecode.Xor64)
	switch {
	case op == ir.Not:
		return b.compute(xor, x, b.small(1))
	case op == ir.Complement:
		return b.compute(xor, x, b.constant(wide, math.MaxUint64))
	case t.IsFloat():
		return b.compute(xor, x, b.constant(wide, 1<<(t.Size()*8-1)))
	case b.regs[x].constant:
		return b.constant(wide, -b.regs[x].bits)
	}
	return b.compute(byWidth(wide, bytecode.Sub32, bytecode.Sub64), b.constant(wide, 0), x)
}

// byRep lists an operation's forms for I32, U32, I64, U64, F32 and F64.
type byRep [6]bytecode.Op

var binaries = [...]byRep{
	ir.Add: {bytecode.Add32, bytecode.Add32, bytecode.Add64, bytecode.Add64, bytecode.AddF32, bytecode.AddF64},
	ir.Sub: {bytecode.Sub32, bytecode.Sub32, bytecode.Sub64, bytecode.Sub64, bytecode.SubF32, bytecode.SubF64},
	ir.Mul: {bytecode.Mul32, bytecode.Mul32, bytecode.Mul64, bytecode.Mul64, bytecode.MulF32, bytecode.MulF64},
	ir.Div: {bytecode.DivI32, bytecode.DivU32, bytecode.DivI64, bytecode.DivU64, bytecode.DivF32, bytecode.DivF64},
	ir.Rem: {bytecode.RemI32, bytecode.RemU32, bytecode.RemI64, bytecode.RemU64},
	ir.And: {bytecode.And32, bytecode.And32, bytecode.And64, bytecode.And64},
	ir.Or:  {bytecode.Or32, bytecode.Or32, bytecode.Or64, bytecode.Or64},
	ir.Xor: {bytecode.Xor32, bytecode.Xor32, bytecode.Xor64, bytecode.Xor64},
	ir.Shl: {bytecode.Shl32, bytecode.Shl32, bytecode.Shl64, bytecode.Shl64},
	ir.Shr: {bytecode.ShrI32, bytecode.ShrU32, bytecode.ShrI64, bytecode.ShrU64},
	ir.Eq:  {bytecode.EqI32, bytecode.EqI32, bytecode.EqI64, bytecode.EqI64, bytecode.EqF32, bytecode.EqF64},
	ir.Ne:  {bytecode.NeI32, bytecode.NeI32, bytecode.NeI64, bytecode.NeI64, bytecode.NeF32, bytecode.NeF64},
	ir.Lt:  {bytecode.LtI32, bytecode.LtU32, bytecode.LtI64, bytecode.LtU64, bytecode.LtF32, bytecode.LtF64},
	ir.Le:  {bytecode.LeI32, bytecode.LeU32, bytecode.LeI64, bytecode.LeU64, bytecode.LeF32, bytecode.LeF64},
	ir.Gt:  {bytecode.GtI32, bytecode.GtU32, bytecode.GtI64, bytecode.GtU64, bytecode.GtF32, bytecode.GtF64},
	ir.Ge:  {bytecode.GeI32, bytecode.GeU32, bytecode.GeI64, bytecode.GeU64, bytecode.GeF32, bytecode.GeF64},
}

// gpuFloats differ from the host's operations only in the NaN that they give.
var gpuFloats = [...]bytecode.Op{ir.Add: bytecode.GPUAddF32, ir.Sub: bytecode.GPUSubF32, ir.Mul: bytecode.GPUMulF32, ir.Div: bytecode.GPUDivF32}

// operation is the form of op for a representation, of which narrow ones are held as I32.
func operation(op ir.Op, rep types.Rep) bytecode.Op {
	return binaries[op][max(rep, types.I32)-types.I32]
}

func (b *builder) binary(e *ir.Binary) reg {
	rep := e.X.Type().Rep()
	op, x, y := e.Op, b.reg(e.X), b.reg(e.Y)
	if b.onDevice && op == ir.Div && rep.Float() {
		if by := b.reciprocal(y, rep); by != 0 {
			op, y = ir.Mul, by
		}
	}
	switch {
	case e.Op == ir.Shl || e.Op == ir.Shr:
		y = b.shiftCount(b.resize(y, e.Y.Type().Rep(), types.U32), rep)
	case (e.Op == ir.Div || e.Op == ir.Rem) && !rep.Float():
		if d := b.regs[y]; !d.constant || d.bits == 0 || uint32(d.bits) == math.MaxUint32 {
			defer b.backTo(b.at(e.Span))
			b.add(&instr{op: bytecode.CheckDivisor, args: []reg{x, y}, rep: rep})
		}
	case b.onDevice && rep == types.F32 && e.Op <= ir.Div:
		return b.compute(gpuFloats[op], x, y)
	}
	return b.compute(operation(op, rep), x, y)
}

// shiftCount wraps a count as x86 does. A GPU shifts all the bits out instead.
func (b *builder) shiftCount(count reg, shifted types.Rep) reg {
	mask := shifted.Size()*8 - 1
	switch {
	case b.onDevice:
		return count
	case b.regs[count].constant:
		return b.small(int64(b.regs[count].bits) & mask)
	}
	return b.compute(bytecode.And32, count, b.small(mask))
}

// reciprocal is what to multiply by in place of dividing by a power of two, as nvcc does, or 0.
func (b *builder) reciprocal(divisor reg, rep types.Rep) reg {
	by := consteval.Float(rep, b.regs[divisor].bits)
	if fraction, exponent := math.Frexp(by); !b.regs[divisor].constant || math.Abs(fraction) != 0.5 || exponent <= -120 || exponent >= 120 {
		return 0
	}
	return b.constant(b.regs[divisor].wide, consteval.FloatBits(rep, 1/by))
}
