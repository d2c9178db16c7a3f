package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// address is a pointer that has not been computed yet: a base plus terms plus an
// offset, or else an offset into a variable that lives in registers.
type address struct {
	base     reg
	variable *variable
	terms    []term
	offset   int64
	// aligned, unless zero, is all the alignment that a packed struct promises.
	aligned int64
}

type term struct {
	index reg
	rep   types.Rep
	scale int32
}

// maxTerms is how many terms an access can hold: a row and a column.
const maxTerms = 2

// value is the result of an expression: a register or an address. A class
// argument of an inlined call also has its place.
type value struct {
	reg     reg
	address *address
	place   *place
}

// place is an object of type t.
type place struct {
	address
	t, element *types.Type
	span       source.Span
	hidden     bool
	// moves is set for one end of a copy between places in memory, and reads for a load.
	moves, reads bool
	bitField     *types.Field
	role         *bytecode.Role
}

func clampSize(n int64) int32 { return int32(min(n, math.MaxInt32)) }

func fitsImmediate(n int64) bool { return n == int64(int32(n)) }

func (v value) asAddress() address {
	if v.address != nil {
		return *v.address
	}
	return address{base: v.reg}
}

func (b *builder) pointee(pointer value, t *types.Type, span source.Span) place {
	return place{address: pointer.asAddress(), t: t, element: t.Innermost(), span: span}
}

func (b *builder) place(expr ir.Expr) (p place) {
	switch e := expr.(type) {
	case *ir.LocalRef:
		p = b.variable(e.Local).place()
	case *ir.GlobalRef:
		p = b.pointee(value{reg: b.constant(true, uint64(b.linker.addGlobal(e.Global.For(b.onDevice)).Start()))}, e.T, e.Span)
	case *ir.Deref:
		p = b.pointee(b.value(e.Ptr), e.T, e.Span)
	case *ir.Member:
		p = b.place(e.Base)
		p.offset += e.Field.Offset
		if promised := commonAlignment(p.t.Align(), e.Field.Offset); promised < e.Field.Type.Align() {
			p.aligned = min(cmp.Or(p.aligned, promised), promised)
		}
		if e.Field.Bits > 0 {
			p.bitField = e.Field
		}
	}
	if p.t, p.span = expr.Type(), expr.Where(); b.onDevice && p.variable == nil && p.bitField == nil {
		p.role = b.linker.rolesIn(b.scope.fn)[expr]
	}
	return p
}

// commonAlignment is the largest power of two that divides both numbers.
func commonAlignment(a, b int64) int64 { return (a | b) & -(a | b) }

// inner is a scalar inside the object at a place.
func (p place) inner(part bytecode.Part) place {
	p.offset += part.Offset
	p.t, p.aligned = part.Type, 1
	return p
}

func (b *builder) offset(e *ir.Offset) value {
	a := b.value(e.Ptr).asAddress()
	index, rep := b.reg(e.Index), e.Index.Type().Rep()
	if rep == types.I64 {
		rep = types.U64
	}
	info := b.regs[index]
	switch {
	case info.constant && rep == types.I32:
		a.offset += int64(int32(info.bits)) * e.Scale
	case info.constant:
		a.offset += int64(info.bits) * e.Scale
	case !fitsImmediate(e.Scale):
		return value{reg: b.compute(offsetOp(rep), b.addressInReg(a), index, b.constant(true, uint64(e.Scale)))}
	default:
		if a.variable != nil {
			a = address{base: b.addressInReg(a)}
		}
		if len(a.terms) == maxTerms {
			a.base, a.terms = b.addressInReg(address{base: a.base, terms: a.terms[:1]}), a.terms[1:]
		}
		a.terms = append(slices.Clip(a.terms), term{index, rep, int32(e.Scale)})
	}
	return value{address: &a}
}

func offsetOp(index types.Rep) bytecode.Op {
	switch index {
	case types.I32:
		return bytecode.OffsetI32
	case types.U32:
		return bytecode.OffsetU32
	}
	return bytecode.OffsetU64
}

func (b *builder) inReg(v value) reg {
	if v.address != nil {
		return b.addressInReg(*v.address)
	}
	return v.reg
}

func (b *builder) addressInReg(a address) reg {
	if a.variable != nil {
		b.demote(a.variable, inMemory)
		return b.constant(true, 0)
	}
	r := a.base
	if b.regs[r].constant {
		r = b.constant(true, b.regs[r].bits+uint64(a.offset))
	} else if a.offset != 0 {
		r = b.compute(bytecode.Add64, r, b.constant(true, uint64(a.offset)))
	}
	for _, t := range a.terms {
		r = b.compute(offsetOp(t.rep), r, t.index, b.constant(true, uint64(t.scale)))
	}
	return r
}

func (b *builder) accessSite(p place) *bytecode.Site {
	defer b.backTo(b.at(p.span))
	site := b.ownSite()
	site.Type, site.Element, site.Hidden = p.t, p.element, p.hidden
	site.Moves, site.Tested, site.Volatile = p.moves, b.testing, p.t.Quals&types.Volatile != 0
	site.Marks, site.Role = b.marking, p.role
	site.Polls = site.Volatile && (b.scope.fn.Library || site.Loop != nil && !b.counting && p.reads)
	site.Align = min(cmp.Or(p.aligned, p.t.Align()), p.t.Align(), widestAccess)
	return site
}

// widestAccess is the most bytes that a GPU's thread moves at once.
const widestAccess = 16

// access writes a Load, a Store or an Atomic.
func (b *builder) access(op bytecode.Op, p place, d reg, values ...reg) *instr {
	if !fitsImmediate(p.offset) {
		p.address = address{base: b.addressInReg(p.address), aligned: p.aligned}
	}
	in := &instr{op: op, d: d, args: []reg{p.base}, rep: p.t.Rep(), alt: int32(p.offset), terms: p.terms, site: b.accessSite(p)}
	for _, t := range p.terms {
		in.args = append(in.args, t.index)
	}
	in.args = append(in.args, values...)
	return b.add(in)
}

func (b *builder) load(p place) value {
	switch {
	case p.bitField != nil:
		return value{reg: b.cutBits(b.loadUnit(p), p, p.bitField.Shift)}
	case p.variable != nil:
		return b.readVariable(p)
	}
	p.reads = true
	in := b.access(bytecode.Load, p, b.temp(isWide(p.t)))
	if b.onDevice && p.t.Quals&types.Volatile != 0 {
		in.mode = bytecode.Volatile
	}
	in.steady = !b.onDevice && b.scope.fn.Library && isPointer(p.t) && p.t.Quals&types.Volatile == 0
	return value{reg: in.d}
}

// store gives what the place then holds.
func (b *builder) store(p place, x value) value {
	switch {
	case p.bitField != nil:
		return value{reg: b.storeBits(p, b.inReg(x))}
	case p.variable != nil:
		b.writeVariable(p, x)
	default:
		x = value{reg: b.inReg(x)}
		b.access(bytecode.Store, p, 0, x.reg)
	}
	return x
}
