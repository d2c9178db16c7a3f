package sema

import (
	endian "encoding/binary"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// The entries of a virtual table, which are 8 bytes each. Before them come the distances to any virtual bases.
const (
	offsetEntry = iota // of this part in the whole object
	typeEntry
	destructorEntry
	firstSlot
)

var tablePointer = types.PointerTo(longType.Qualified(types.Const))

// table is the virtual table of one part of an object.
type table struct {
	part   *part
	global *ir.Global
}

func tableEntry(object ir.Expr, entry int64) ir.Expr {
	span := object.Where()
	return load(elementAt(load(deref(cast(object, types.PointerTo(tablePointer)), span)), integer(longType, entry, span)))
}

// setTables makes the object at a pure place answer virtual calls as the part p does.
func (c *checker) setTables(p *part, object ir.Expr) ir.Expr {
	if p.tables == nil && p.class.dynamic && !p.class.failed { // a class with an error lacks its implicit members
		for _, inner := range p.all() {
			if inner.class.dynamic && (inner == p || !inner.isPrimary) {
				g := c.virtualTable(p, inner, false)
				g.OnDevice = c.virtualTable(p, inner, true)
				p.tables = append(p.tables, table{inner, g})
			}
		}
	}
	var steps []ir.Expr
	span := object.Where()
	for _, t := range p.tables {
		holder := deref(shift(addressOf(object), t.part.offset-p.offset, types.PointerTo(tablePointer)), span)
		start := shift(firstElement(globalRef(t.global, span)), 8*int64(len(t.part.class.tabledBases)), tablePointer)
		steps = append(steps, assign(holder, start))
	}
	return effects(span, steps...)
}

// virtualTable is in the memory of one side. So, as on a GPU, an object that the other side made cannot answer virtual calls.
func (c *checker) virtualTable(whole, p *part, onDevice bool) *ir.Global {
	slots, before := p.class.slots, int64(len(p.class.tabledBases))
	g := &ir.Global{
		Name: "the virtual table of " + whole.class.t.String(), Span: whole.class.span, Align: 8,
		Type:   types.ArrayOf(tablePointer.Elem, before+firstSlot+int64(len(slots))),
		Relocs: []ir.Reloc{{Offset: 8 * (before + typeEntry), Global: c.descriptor(whole.class.t)}},
	}
	if onDevice {
		g.Space = ir.Device
	}
	for _, virtual := range slices.Backward(p.class.tabledBases) {
		g.Data = endian.LittleEndian.AppendUint64(g.Data, uint64(p.find(virtual).offset-p.offset))
	}
	g.Data = endian.LittleEndian.AppendUint64(g.Data, uint64(p.offset-whole.offset))
	enter := func(entry int64, f *function, home *part) {
		if runs := onDevice && f.onDevice() || !onDevice && f.onHost(); runs && !f.deleted && !f.pure {
			g.Relocs = append(g.Relocs, ir.Reloc{Offset: 8 * (before + entry), Func: c.adjusting(f, home.offset-p.offset)})
		}
	}
	if p.class.virtualDestructor {
		enter(destructorEntry, c.destructorOf(whole.class), whole)
	}
	for i, f := range slots {
		final, home := whole.finalOverrider(p, f)
		enter(firstSlot+int64(i), final, home)
	}
	return g
}

// adjusting is f, for callers whose object lies some bytes from f's own.
func (c *checker) adjusting(f *function, distance int64) *ir.Func {
	if distance == 0 {
		return c.lower(f)
	}
	return c.forwarder(f, true, func(this ir.Expr, args []ir.Expr) operand {
		return c.invoke(&ir.Call{Func: c.lower(f)}, f.t.Elem, shift(this, distance, this.Type()), args, inOrder, source.Span{})
	})
}
