package tracer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/minifloat"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/vm"
	"github.com/warpglass/warpglass/sim/trace"
)

// values has the text of each lane, or one text if they agree.
func values(lanes uint32, text func(lane int) string) trace.Values {
	list := make([]string, 0, warpSize)
	for lane := range bytecode.EachLane(lanes) {
		list = append(list, text(lane))
	}
	if !slices.ContainsFunc(list, func(s string) bool { return s != list[0] }) {
		return trace.Values{list[0]}
	}
	return append(trace.Values(nil), list...)
}

// distinct is the lanes whose values must be worded: just the first, if all are equal.
func distinct(lanes uint32, equal func(a, b int) bool) uint32 {
	first := bytecode.Lowest(lanes)
	for lane := range bytecode.EachLane(lanes) {
		if !equal(first, lane) {
			return lanes
		}
	}
	return lanes & -lanes
}

// shownParts are the scalars of a small object that the learner can name.
func shownParts(of *types.Type) (parts []bytecode.Part, small bool) {
	parts, small = bytecode.Parts(of)
	return slices.DeleteFunc(parts, func(p bytecode.Part) bool { return p.Internal }), small
}

// Moved shows what a lane's access found in memory, and what it left there.
func Moved(l *vm.Launch, a *vm.Access, lane int) (found, left string) {
	t := New(trace.Window{}, nil)
	t.launch = l
	return t.text(a.Site.Type, a.Before(lane)), t.text(a.Site.Type, a.After(lane))
}

// printer words values. pointer names what one of some type leads to.
type printer struct {
	pointer func(to *types.Type, p memory.Pointer) string
}

// text shows the object that data starts with.
func (t printer) text(of *types.Type, data []byte) string {
	if of.Rep() != types.NoRep && of.Size() <= int64(len(data)) {
		return t.scalarText(of, bytecode.Decode(data[:of.Size()]))
	}
	parts, small := shownParts(of)
	if !small || of.Size() > int64(len(data)) {
		return "{…}"
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = t.partText(part, bytecode.Decode(data[part.Offset:][:part.Type.Size()]))
	}
	if len(parts) == 1 && parts[0].Path == "" {
		return texts[0]
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

var smallFloats = map[string]minifloat.Format{"__half": minifloat.Half, "__nv_bfloat16": minifloat.BFloat16}

func (t printer) partText(part bytecode.Part, bits uint64) string {
	if part.Wrapper != nil {
		if format, ok := smallFloats[part.Wrapper.Record.Name]; ok {
			return floatText(format.Value(uint32(uint16(bits))), 32)
		}
	}
	return t.scalarText(part.Type, bits)
}

func (t printer) scalarText(of *types.Type, bits uint64) string {
	rep := of.Rep()
	bits = rep.Wrap(bits)
	switch {
	case rep == types.F32:
		return floatText(float64(math.Float32frombits(uint32(bits))), 32)
	case rep == types.F64:
		return floatText(math.Float64frombits(bits), 64)
	case of.Kind == types.Bool:
		return strconv.FormatBool(bits != 0)
	case of.Kind == types.Char && (bits >= ' ' && bits <= '~' || bits == '\n' || bits == '\t'):
		return strconv.QuoteRune(rune(bits))
	case of.Kind == types.Pointer || of.Kind == types.Nullptr:
		return t.pointer(of.Elem, memory.Pointer(bits))
	case of.Kind == types.Enumeration:
		if i := slices.IndexFunc(of.Enum.Members, func(e types.Enumerator) bool { return e.Value == int64(bits) }); i >= 0 {
			return of.Enum.Members[i].Name
		}
	}
	if rep.Signed() {
		return strconv.FormatInt(int64(bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}

// enumerators has the values of the names that scalarText gives each part, or is nil if it gives none.
func enumerators(parts []bytecode.Part) []map[string]int64 {
	if !slices.ContainsFunc(parts, func(p bytecode.Part) bool { return p.Type.Kind == types.Enumeration }) {
		return nil
	}
	all := make([]map[string]int64, len(parts))
	for i, part := range parts {
		all[i] = map[string]int64{}
		if part.Type.Kind == types.Enumeration {
			for _, member := range part.Type.Enum.Members {
				all[i][member.Name] = member.Value
			}
		}
	}
	return all
}

// floatText has the fewest digits that give the number back.
func floatText(v float64, size int) string {
	format := byte('f')
	switch magnitude := math.Abs(v); {
	case math.IsNaN(v):
		return "nan"
	case math.IsInf(v, 1):
		return "inf"
	case math.IsInf(v, -1):
		return "-inf"
	case v != 0 && (magnitude < 1e-4 || magnitude >= 1e9):
		format = 'e'
	}
	return strconv.FormatFloat(v, format, -1, size)
}

func (t *Tracer) pointerText(to *types.Type, p memory.Pointer) string {
	a := t.launch.Memory.Find(p)
	switch {
	case p == 0:
		return "nullptr"
	case t.launch.FuncName(p) != "":
		return t.launch.FuncName(p)
	case a == nil:
		return fmt.Sprintf("%#x", uint64(p))
	}
	return "&" + bytecode.Cell(t.name(a), a, to, p.Offset())
}
