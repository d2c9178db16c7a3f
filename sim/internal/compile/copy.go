package compile

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
)

// This file moves whole structs and arrays, between registers and memory.

// partsIn lists the scalars of an object, if a side of a copy is in registers.
func (b *builder) partsIn(places ...place) (parts []bytecode.Part, inRegisters bool) {
	parts, small := bytecode.Parts(places[0].t)
	for _, p := range places {
		if p.variable != nil && !small {
			b.demote(p.variable, inMemory)
		}
		inRegisters = inRegisters || p.variable != nil
	}
	return parts, inRegisters
}

// staged reports whether an object moves as one access, which a GPU's costs and
// alignment need, rather than a scalar at a time.
func (b *builder) staged(p place) bool { return b.onDevice && p.variable == nil && !p.hidden }

func (b *builder) moveStage(op bytecode.Op, p place) {
	b.add(&instr{op: op, args: []reg{b.addressInReg(p.address)}, imm: clampSize(p.t.Size()), site: b.accessSite(p)})
}

func (b *builder) copy(to, from place) {
	parts, inRegisters := b.partsIn(to, from)
	if !inRegisters {
		from.moves, to.moves = true, true
		b.moveStage(bytecode.Fetch, from)
		b.moveStage(bytecode.Put, to)
		return
	}
	if b.staged(from) {
		from.moves = len(parts) == 0
		b.moveStage(bytecode.Fetch, from)
	}
	values := make([]value, len(parts))
	for i, part := range parts {
		if b.staged(from) {
			values[i].reg = b.add(&instr{op: bytecode.Extract, d: b.temp(isWide(part.Type)), rep: part.Type.Rep(), imm: int32(part.Offset)}).d
		} else {
			inner := from.inner(part)
			inner.hidden = true // a struct may be copied with members that hold nothing
			values[i] = b.load(inner)
		}
	}
	if !b.staged(to) {
		for i, part := range parts {
			b.store(to.inner(part), values[i])
		}
		return
	}
	b.add(&instr{op: bytecode.Blank, imm: int32(to.t.Size())})
	for i, part := range parts {
		b.add(&instr{op: bytecode.Insert, args: []reg{b.inReg(values[i])}, rep: part.Type.Rep(), imm: int32(part.Offset)})
	}
	b.moveStage(bytecode.Put, to)
}

func (b *builder) zero(p place) {
	parts, inRegisters := b.partsIn(p)
	if !inRegisters {
		b.add(&instr{op: bytecode.Blank, imm: clampSize(p.t.Size())})
		b.moveStage(bytecode.Put, p)
		return
	}
	for _, part := range parts {
		b.store(p.inner(part), value{reg: b.constant(isWide(part.Type), 0)})
	}
}

// byAddress passes a class to code that reads it from memory. One in registers
// is copied, so that it can stay there.
func (b *builder) byAddress(p place) reg {
	if p.variable == nil && !b.staged(p) {
		return b.addressInReg(p.address)
	}
	spill := place{address: address{base: b.newSlot(&ir.Local{Type: p.t})}, t: p.t, element: p.t, hidden: true}
	b.copy(spill, p)
	return spill.base
}
