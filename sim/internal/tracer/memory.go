package tracer

import (
	"bytes"
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/profile"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/vm"
	"github.com/warpglass/warpglass/sim/trace"
)

// Of a large allocation, mostCells are sent, from cellsBefore ahead of the first access.
const mostCells, cellsBefore = 4096, 256

// allocation gets its id and element type when a batch first mentions it.
type allocation struct {
	id      int
	name    string
	element *types.Type
	// written has an entry for each byte of shared memory, all of whose history is seen.
	written []bool
	// changed is set once a kernel's parameter has been written to.
	changed bool
}

func (a *allocation) unwritten(offset, n int64) bool {
	return a.written != nil && !slices.Contains(a.written[offset:][:n], true)
}

var spaces = [...]trace.Space{
	memory.Heap: trace.Host, memory.Stack: trace.Host, memory.HostGlobal: trace.Host, memory.Pinned: trace.Host,
	memory.Device: trace.Global, memory.Managed: trace.Global, memory.Constant: trace.Constant, memory.Literal: trace.Constant,
	memory.Shared: trace.Shared, memory.Local: trace.Local,
}

// name is what the window calls an allocation. A thread's own variables are told apart by their calls.
func (t *Tracer) name(a *memory.Allocation) string {
	known := t.allocation(a)
	if known.name == "" {
		known.name = cmp.Or(t.launch.Name(a), origin(a))
		if t.names[known.name]++; t.names[known.name] > 1 && a.Space != memory.Local {
			known.name = fmt.Sprintf("%s#%d", known.name, t.names[known.name])
		}
	}
	return known.name
}

// origin stands for the name of what new or malloc made.
func origin(a *memory.Allocation) string {
	switch {
	case !a.Origin.Visible() || a.Space == memory.Local:
		return "(unnamed)"
	case a.Type != nil && a.Type.Kind == types.Class:
		return fmt.Sprintf("(%s)", a.Type.Plain())
	}
	return fmt.Sprintf("(from line %d)", a.Origin.Line())
}

// unseen says whether an access is to what the source never names: a temporary,
// a virtual table or the inside of a library's object.
func unseen(a *vm.Access, lanes uint32, target *memory.Allocation) bool {
	switch {
	case target == nil:
		return false
	case target.Space == memory.Local && target.Name == "":
		return true
	case a.Faulty&lanes != 0:
		return false
	}
	element := elementOf(target, a.Site.Element)
	return strings.HasPrefix(target.Name, "the virtual table") || partOf(element, a.Addresses[bytecode.Lowest(lanes)].Offset(), a.Bytes).Internal
}

// partOf is the piece of an array's element that some bytes lie in.
func partOf(element *types.Type, offset, n int64) bytecode.Part {
	size := max(element.Size(), 1)
	return bytecode.PartAt(element, offset-amount.DivideDown(offset, size)*size, n)
}

// Access adds an access to its step, in one piece for each allocation.
func (t *Tracer) Access(a *vm.Access) {
	for rest := a.Mask; rest != 0; {
		target := t.launch.Memory.Find(a.Addresses[bytecode.Lowest(rest)])
		var lanes uint32
		for lane := range bytecode.EachLane(rest) {
			if t.launch.Memory.Find(a.Addresses[lane]) == target {
				lanes |= 1 << lane
			}
		}
		rest &^= lanes
		if unseen(a, lanes, target) {
			continue
		}
		known := t.allocation(target)
		t.stepInLibrary(vm.Lanes{Warp: a.Warp, Mask: lanes}, a.Op)
		if t.goOn(vm.Lanes{Warp: a.Warp, Mask: lanes}) {
			t.open.Accesses = append(t.open.Accesses, t.describe(a, lanes, target, known))
		}
		if param := t.parameterIn(target); param >= 0 && a.Op != trace.Read {
			known.changed = true
			t.wroteParameter(a, lanes&^a.Faulty, param)
		}
		if known.written != nil && a.Op != trace.Read {
			for lane := range bytecode.EachLane(lanes &^ a.Faulty) {
				for i := range a.Bytes {
					known.written[a.Addresses[lane].Offset()+i] = true
				}
			}
		}
	}
}

func (t *Tracer) allocation(a *memory.Allocation) *allocation {
	if t.allocations[a] == nil {
		t.allocations[a] = &allocation{id: -1}
		if a != nil && a.Space == memory.Shared {
			t.allocations[a].written = make([]bool, a.Size)
		}
	}
	return t.allocations[a]
}

func (t *Tracer) describe(a *vm.Access, lanes uint32, target *memory.Allocation, known *allocation) trace.Access {
	if target != nil && known.id < 0 {
		t.define(a, lanes, target, known)
	}
	moved, where := a.Site.Type, t.open.statement.site
	if moved == nil {
		moved = types.ArrayOf(known.element, a.Bytes/max(known.element.Size(), 1))
	}
	var part bytecode.Part
	if target != nil {
		part = partOf(known.element, a.Addresses[bytecode.Lowest(lanes)].Offset(), a.Bytes)
	}
	if part.Wrapper != nil && part.Type.Rep() != types.NoRep && part.Type.Size() == a.Bytes {
		moved = part.Wrapper
	} else if a.Op == trace.Atomic && target != nil && known.element.Kind == types.Class && known.element.Size() == a.Bytes {
		moved = known.element // such as a half2, which the library passes as a word
	}
	if a.Site.Span.Visible() {
		where = t.site(a.Site.Span, trace.Expression, a.Site.Function)
	}
	out := trace.Access{
		Op: a.Op, Site: t.mention(where), Allocation: known.id, Lanes: trace.Mask(lanes), Bytes: int(a.Bytes), Faulty: trace.Mask(a.Faulty & lanes),
		Offsets: make([]int64, 0, bits.OnesCount32(lanes)),
	}
	differing := distinct(lanes, func(x, y int) bool { return bytes.Equal(a.After(x), a.After(y)) })
	out.Values = values(differing, func(lane int) string { return t.text(moved, a.After(lane)) })
	for lane := range bytecode.EachLane(lanes) {
		offset := a.Addresses[lane].Offset()
		if target == nil {
			offset = int64(a.Addresses[lane])
		}
		out.Offsets = append(out.Offsets, offset)
	}
	if a.Op == trace.Read {
		out.Unwritten = trace.Mask(a.Unwritten & lanes)
	} else {
		out.Before = values(lanes, func(lane int) string {
			if a.Faulty>>lane&1 != 0 || (a.Unwritten>>lane&1 != 0 || known.unwritten(a.Addresses[lane].Offset(), a.Bytes)) && !waitedItsTurn(a, lane) {
				return ""
			}
			return t.text(moved, a.Before(lane))
		})
	}
	if target != nil {
		if out.Field = fieldName(part, moved); a.Site.Type != nil && a.Site.Align < a.Bytes {
			out.Width = int(a.Site.Align)
		}
		if out.Field != "" {
			fields := values(lanes, func(lane int) string {
				return fieldName(partOf(known.element, a.Addresses[lane].Offset(), a.Bytes), moved)
			})
			if len(fields) > 1 {
				out.Fields = fields
			}
		}
		out.Sectors, out.Wavefronts = cost(a, lanes&^a.Faulty, target)
	}
	return out
}

// waitedItsTurn reports whether a lane's atomic comes after a lower lane's on the same cell.
func waitedItsTurn(a *vm.Access, lane int) bool {
	for lower := range bytecode.EachLane(a.Mask & (1<<lane - 1)) {
		if a.Op == trace.Atomic && a.Addresses[lower] == a.Addresses[lane] {
			return true
		}
	}
	return false
}

// fieldName is the path of what an access moves. PartAt goes further, into a struct of one member.
func fieldName(part bytecode.Part, moved *types.Type) string {
	if moved.Kind != types.Class {
		return part.Path
	}
	return strings.TrimSuffix(part.Path, bytecode.PartAt(moved, 0, moved.Size()).Path)
}

// cost splits an access into machine instructions, each as wide as its alignment allows.
func cost(a *vm.Access, lanes uint32, target *memory.Allocation) (sectors, wavefronts int) {
	if a.Site.Type == nil {
		return 0, 0
	}
	r := profile.Request{Mask: lanes, Bytes: a.Site.Align, Writes: a.Op != trace.Read}
	for done := int64(0); done < a.Bytes; done += r.Bytes {
		for lane := range bytecode.EachLane(lanes) {
			r.Positions[lane] = target.Position + a.Addresses[lane].Offset() + done
		}
		switch target.Space {
		case memory.Shared:
			wavefronts += r.Wavefronts()
		case memory.Device, memory.Managed, memory.Pinned:
			sectors += r.Sectors()
		}
	}
	return sectors, wavefronts
}

func (t *Tracer) define(a *vm.Access, lanes uint32, target *memory.Allocation, known *allocation) {
	known.id, known.element = t.allocationCount, elementOf(target, a.Site.Element)
	t.allocationCount++
	size := max(known.element.Size(), 1)
	out := trace.Allocation{
		ID: int(target.ID), Name: t.name(target), Space: spaces[target.Space], Bytes: target.Size, Variable: target.Variable,
		Element: known.element.Plain().String(), ElementBytes: int(size),
	}
	if target.Space == memory.Shared {
		out.Position = target.Position
	}
	parts, _ := shownParts(known.element)
	for _, part := range parts {
		if part.Path != "" {
			out.Fields = append(out.Fields, part.Path)
		}
	}
	out.Enumerators = enumerators(parts)
	for array := target.Type; target.Variable && array != nil && array.Kind == types.Array && array.Len > 0; array = array.Elem {
		out.Shape = append(out.Shape, array.Len)
	}
	if !target.Freed && target.Space != memory.Local {
		cells := target.Size / size
		first := a.Addresses[bytecode.Lowest(lanes)].Offset() / size
		out.FirstCell = max(min((first-cellsBefore)&^(warpSize-1), cells-mostCells), 0)
		out.Cells = t.cells(a, lanes, target, known, out.FirstCell*size, min(cells, mostCells))
	} else if param := t.parameterIn(target); param >= 0 && !known.changed {
		out.Cells = []string{t.text(known.element, t.launch.Args[param])}
	}
	t.batch.Allocations = append(t.batch.Allocations, out)
}

// elementOf is the type of an allocation's cells: as declared, or else as it is used.
func elementOf(a *memory.Allocation, accessed *types.Type) *types.Type {
	declared := a.Type
	if declared != nil && (a.Variable && a.ID != bytecode.DynamicSharedID || accessed == nil || declared.Kind == types.Class) && declared.Kind != types.Void {
		return declared.Innermost()
	}
	return cmp.Or(accessed, types.Basic(types.UChar))
}

// cells shows some elements as they were before an access that has just been made.
func (t *Tracer) cells(a *vm.Access, lanes uint32, target *memory.Allocation, known *allocation, start, n int64) []string {
	size := max(known.element.Size(), 1)
	data := slices.Clone(target.Data[start:][:n*size])
	for lane := range bytecode.EachLaneDown(lanes &^ a.Faulty) {
		if offset := a.Addresses[lane].Offset() - start; offset >= 0 && offset < int64(len(data)) {
			copy(data[offset:], a.Before(lane))
		}
	}
	texts := make([]string, n)
	for i := range n {
		if !known.unwritten(start+i*size, size) && (known.written != nil || target.Written.Any(start+i*size, size)) {
			texts[i] = t.text(known.element, data[i*size:])
		}
	}
	for lane := range bytecode.EachLane(lanes & a.Unwritten) {
		first := a.Addresses[lane].Offset()
		for at := max(first/size*size, start); at < min(first+a.Bytes, start+n*size); at += size {
			if !writtenBeside(a, target, at, size) {
				texts[(at-start)/size] = ""
			}
		}
	}
	return texts
}

// writtenBeside reports whether a cell has a written byte that is not one which an access has found unwritten.
func writtenBeside(a *vm.Access, target *memory.Allocation, cell, size int64) bool {
	for at, end := cell, cell+size; at < end; {
		next, skip := end, int64(0)
		for lane := range bytecode.EachLane(a.Mask & a.Unwritten) {
			if p := a.Addresses[lane]; p.ID() == target.ID && p.Offset() < next && p.Offset()+a.Bytes > at {
				next, skip = max(p.Offset(), at), p.Offset()+a.Bytes
			}
		}
		if next > at && target.Written.Any(at, next-at) {
			return true
		}
		at = max(next, skip)
	}
	return false
}
