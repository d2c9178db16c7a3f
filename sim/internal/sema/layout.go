package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// layOut places the members of a class by the Itanium C++ ABI, which g++ and nvcc share.
func (c *checker) layOut(cl *class, n *syntax.ClassType) {
	record := cl.t.Record
	l := layout{record: record, pack: n.Pack, align: 1}
	if cl.vptr != nil {
		l.add(cl.vptr, tablePointer.Size(), tablePointer.Align())
	}
	for _, primary := range []bool{true, false} {
		for _, b := range cl.bases {
			if (b.class == cl.primary) == primary && !b.virtual {
				l.addBase(b)
			}
		}
	}
	for _, f := range cl.fields {
		packed := n.Specs.Has(syntax.Packed) || f.specs.Has(syntax.Packed)
		align := f.path[0].Type.Align()
		if packed {
			align = 1
		}
		if align = c.alignment(f.specs, align); l.pack > 0 {
			align = min(align, l.pack)
		}
		if record.Union {
			l.next = 0
		}
		if f.width >= 0 {
			l.addBits(f, align, packed || l.pack > 0)
		} else {
			l.add(f.path[0], f.path[0].Type.Size(), align)
		}
		if l.end > 8*maxObjectBytes {
			panic(c.overLimit(f.span, "%s is too large: the limit for one object is %d GiB", cl.t, maxObjectBytes>>30))
		}
	}
	cl.dataSize = amount.RoundUp(l.end, 8) / 8
	// Virtual bases are not among the fields, since they lie elsewhere when this class is itself a base.
	fields := record.Fields
	for _, b := range cl.virtualBases {
		l.addBase(b)
	}
	record.Fields, record.Align = fields, c.alignment(n.Specs, l.align)
	if record.Size = amount.RoundUp(amount.RoundUp(l.end, 8)/8, record.Align); record.Size == 0 && len(cl.fields) == 0 {
		record.Size = record.Align
	}
	if cl.plainData && cl.dataSize > 0 {
		cl.dataSize = record.Size
	}
	for _, f := range cl.fields {
		if f.width > 0 && !f.isPadding() && !chooseUnit(f.path[0], record.Size) {
			panic(c.unsupported(f.span, "a packed bit field that spreads over 9 bytes"))
		}
	}
}

type layout struct {
	record      *types.Record
	pack, align int64
	// next and end are in bits.
	next, end int64
}

func (l *layout) addBase(b base) {
	if b.class.dataSize == 0 { // an empty base takes no room
		l.align = max(l.align, b.class.t.Align())
		l.record.Fields = append(l.record.Fields, b.field)
		return
	}
	l.add(b.field, b.class.dataSize, b.class.t.Align())
}

func (l *layout) add(f *types.Field, size, align int64) {
	f.Offset = amount.RoundUp(l.next, 8*align) / 8
	// Two objects of one type never share an address, even if one is an empty base.
	if f.Offset == 0 && !l.record.Union && slices.ContainsFunc(l.record.Fields, func(other *types.Field) bool {
		return other.Base && other.Type.Record == f.Type.Innermost().Record
	}) {
		f.Offset = align
	}
	l.advance(8*(f.Offset+size), align)
	l.record.Fields = append(l.record.Fields, f)
}

func (l *layout) advance(next, align int64) {
	l.next, l.end, l.align = next, max(l.end, next), max(l.align, align)
}

func (l *layout) addBits(f *field, align int64, packed bool) {
	start, unit := l.next, 8*f.t.Size()
	if f.width == 0 || !packed && start%unit+f.width > unit {
		start = amount.RoundUp(start, unit)
	}
	if f.isPadding() {
		l.advance(start+f.width, 1)
		return
	}
	l.advance(start+f.width, align)
	placed := f.path[0]
	placed.Offset, placed.Shift, placed.Bits = start/8, uint8(start%8), uint8(f.width)
	l.record.Fields = append(l.record.Fields, placed)
}

// chooseUnit picks the bytes to load for a bit field: the least aligned unit that holds it, or in a packed struct just its own.
func chooseUnit(f *types.Field, size int64) bool {
	start := 8*f.Offset + int64(f.Shift)
	for unit := int64(1); unit <= 8; unit *= 2 {
		if offset := f.Offset - f.Offset%unit; start+int64(f.Bits) <= 8*(offset+unit) && offset+unit <= size {
			f.Offset, f.Shift, f.Unit = offset, uint8(start-8*offset), uint8(unit)
			return true
		}
	}
	f.Unit = (f.Shift + f.Bits + 7) / 8
	return f.Unit <= 8
}
