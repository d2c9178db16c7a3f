package consteval

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// value is a number, or a pointer: to a function, or bits bytes into an object.
type value struct {
	bits   uint64
	object *object
	fn     *ir.Func
}

func (v value) isAddress() bool { return v.object != nil || v.fn != nil }

type object struct {
	// data is the start of the contents; the rest, up to size, is zero.
	data []byte
	size int64
	// pointers holds the addresses in the object, which have no bits until a run.
	pointers           map[int64]value
	global             *ir.Global
	readable, writable bool
	// blank is set until a local is written. One that is read first gets its value from the run,
	// as the length of "float a[n]" and the iterator of a range-for do.
	blank bool
}

func (m *machine) global(g *ir.Global) *object {
	o := m.globals[g]
	if o != nil {
		return o
	}
	o = &object{global: g, data: g.Data, size: g.Type.Size(), readable: m.program.Readable(g), pointers: map[int64]value{}}
	m.globals[g] = o
	for _, reloc := range g.Relocs {
		v := value{bits: uint64(reloc.Addend), fn: reloc.Func}
		if reloc.Global != nil {
			v.object = m.global(reloc.Global)
		}
		o.pointers[reloc.Offset] = v
	}
	return o
}

func newObject(t *types.Type) *object {
	return &object{size: t.Size(), readable: true, writable: true, blank: holdsData(t)}
}

// holdsData is false for an empty class, which needs no value.
func holdsData(t *types.Type) bool {
	t = t.Innermost()
	return t.Kind != types.Class || slices.ContainsFunc(t.Record.Fields, func(f *types.Field) bool { return holdsData(f.Type) })
}

// address finds the object at a place.
func (m *machine) address(place ir.Expr) value {
	switch place := place.(type) {
	case *ir.LocalRef:
		o := m.frame.locals[place.Local]
		if o == nil {
			// A named variable of the function being compiled has no value yet, unless it is empty and needs none.
			if t := place.Local.Type; m.depth == 0 && place.Local.Name != "" && (t.Record == nil || len(t.Record.Fields) > 0) {
				m.giveUp(place)
			}
			o = newObject(place.Local.Type)
			m.frame.locals[place.Local] = o
		}
		return value{object: o}
	case *ir.GlobalRef:
		return value{object: m.global(place.Global)}
	case *ir.Member:
		at := m.address(place.Base)
		at.bits += uint64(place.Field.Offset)
		return at
	default:
		return m.eval(place.(*ir.Deref).Ptr)
	}
}

// reach checks that size bytes at an address may be read or written.
func (m *machine) reach(x ir.Expr, at value, size int64, write bool) (*object, int64) {
	o, offset := at.object, int64(at.bits)
	if o == nil || !o.readable || write && !o.writable || !write && o.blank || offset < 0 || offset > o.size-size {
		m.giveUp(x)
	}
	m.spend(int(size / 64))
	o.blank = false
	return o, offset
}

func (o *object) read(offset int64, into []byte) {
	if offset < int64(len(o.data)) {
		copy(into, o.data[offset:])
	}
}

// overwrite returns size bytes to fill, and forgets the addresses that they held.
func (m *machine) overwrite(o *object, offset, size int64) []byte {
	if more := offset + size - int64(len(o.data)); more > 0 {
		m.bytes += more
		m.spend(0)
		o.data = append(o.data, make([]byte, more)...)
	}
	o.forget(offset, size)
	return o.data[offset : offset+size]
}

func (o *object) forget(offset, size int64) {
	if size <= 8 {
		delete(o.pointers, offset&^7)
		return
	}
	maps.DeleteFunc(o.pointers, func(at int64, _ value) bool { return at >= offset && at < offset+size })
}

func (o *object) remember(offset int64, v value) {
	if o.pointers == nil {
		o.pointers = map[int64]value{}
	}
	o.pointers[offset] = v
}

// extent is the bytes that hold a place, and the bits of them that it takes.
func extent(place ir.Expr) (size int64, shift, width uint) {
	if member, ok := place.(*ir.Member); ok && member.Field.Bits > 0 {
		return int64(member.Field.Unit), uint(member.Field.Shift), uint(member.Field.Bits)
	}
	size = place.Type().Size()
	return size, 0, uint(8 * size)
}

func (m *machine) load(place ir.Expr, at value) value {
	size, shift, width := extent(place)
	o, offset := m.reach(place, at, size, false)
	if v, ok := o.pointers[offset]; ok {
		return v
	}

	var raw [8]byte
	o.read(offset, raw[:size])
	top := binary.LittleEndian.Uint64(raw[:]) << (64 - shift - width)
	if place.Type().Rep().Signed() {
		return value{bits: uint64(int64(top) >> (64 - width))}
	}
	return value{bits: top >> (64 - width)}
}

func (m *machine) store(place ir.Expr, at, v value) value {
	size, shift, width := extent(place)
	o, offset := m.reach(place, at, size, true)
	bytes := m.overwrite(o, offset, size)
	if v.isAddress() {
		clear(bytes)
		o.remember(offset, v)
		return v
	}
	var raw [8]byte
	copy(raw[:], bytes)
	mask := ^uint64(0) >> (64 - width) << shift
	binary.LittleEndian.PutUint64(raw[:], binary.LittleEndian.Uint64(raw[:])&^mask|v.bits<<shift&mask)
	copy(bytes, raw[:])
	return m.load(place, at)
}

func (m *machine) copy(x ir.Expr, from, to value, size int64) {
	source, start := m.reach(x, from, size, false)
	target, offset := m.reach(x, to, size, true)
	if source == target && start == offset {
		return
	}
	bytes := m.overwrite(target, offset, size)
	clear(bytes)
	source.read(start, bytes)
	for at, v := range maps.Clone(source.pointers) {
		if at >= start && at < start+size {
			target.remember(at-start+offset, v)
		}
	}
}

// zero does not grow the object, so "int big[1 << 28] = {}" costs nothing.
func (m *machine) zero(place ir.Expr) {
	size := place.Type().Size()
	o, offset := m.reach(place, m.address(place), 0, true)
	o.forget(offset, size)
	if held := int64(len(o.data)); offset < held {
		clear(o.data[offset:min(offset+size, held)])
	}
}
