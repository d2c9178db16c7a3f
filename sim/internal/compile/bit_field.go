package compile

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// unit lists the integers that hold a bit field: one, or in a packed struct maybe its bytes.
func (p place) unit() (pieces []place) {
	size := p.bitField.Unit
	kind, whole := map[uint8]types.Kind{1: types.UChar, 2: types.UShort, 4: types.UInt, 8: types.ULong}[size]
	if !whole {
		kind = types.UChar
	}
	p.t, p.aligned, p.bitField = types.Basic(kind), 1, nil
	for end := p.offset + int64(size); p.offset < end; p.offset += p.t.Size() {
		pieces = append(pieces, p)
	}
	return pieces
}

// loadUnit gives the bits around a bit field. They are worked on as 64, however many they are.
func (b *builder) loadUnit(p place) (unit reg) {
	for i, piece := range p.unit() {
		x := b.resize(b.load(piece).reg, piece.t.Rep(), types.U64)
		if i > 0 {
			x = b.compute(bytecode.Or64, unit, b.compute(bytecode.Shl64, x, b.small(int64(8*i))))
		}
		unit = x
	}
	return unit
}

func (b *builder) cutBits(unit reg, p place, shift uint8) reg {
	down := bytecode.ShrU64
	if p.t.Rep().Signed() {
		down = bytecode.ShrI64
	}
	spare := 64 - int64(p.bitField.Bits)
	top := b.compute(bytecode.Shl64, unit, b.small(spare-int64(shift)))
	return b.resize(b.compute(down, top, b.small(spare)), types.U64, p.t.Rep())
}

func (b *builder) storeBits(p place, x reg) reg {
	f, before := p.bitField, p
	mask := (uint64(1)<<f.Bits - 1) << f.Shift
	before.hidden = true
	x = b.resize(x, p.t.Rep(), types.U64)
	kept := b.compute(bytecode.And64, b.loadUnit(before), b.constant(true, ^mask))
	placed := b.compute(bytecode.And64, b.compute(bytecode.Shl64, x, b.small(int64(f.Shift))), b.constant(true, mask))
	unit := b.compute(bytecode.Or64, kept, placed)
	for _, piece := range p.unit() {
		b.store(piece, value{reg: b.resize(unit, types.U64, piece.t.Rep())})
		unit = b.compute(bytecode.ShrU64, unit, b.small(8))
	}
	return b.cutBits(x, p, 0)
}
