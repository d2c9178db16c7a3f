package tracer

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/vm"
	"github.com/warpglass/warpglass/sim/trace"
)

type variableKey struct {
	local  *ir.Local
	offset int64
}

// held is what a variable of one call holds in some lanes of a warp.
type held struct {
	bytecode.Variable
	depth  int
	lanes  uint32
	values [warpSize]uint64
	// points takes the place of values, as in bytecode.Site.
	points string
}

func (h *held) key() variableKey { return variableKey{h.Local, h.Offset} }

func (t *Tracer) holdParameters(w *warp) {
	kernel := t.launch.Kernel.Func
	for i, param := range kernel.Params {
		if parts, _ := bytecode.Parts(param.Type); param.Name != "" && !kernel.Library {
			for _, part := range parts {
				h := &held{Variable: bytecode.Variable{Local: param, Function: kernel, Part: part}, lanes: w.lanes}
				for lane := range h.values {
					h.values[lane] = bytecode.Decode(t.launch.Args[i][part.Offset:][:part.Type.Size()])
				}
				w.held = append(w.held, h)
			}
		}
	}
}

func (t *Tracer) wrote(at vm.Lanes, s *bytecode.Site, values *[warpSize]uint64) {
	w, shown := &t.warps[at.Warp], t.goOn(at)
	if t.started && !shown {
		return
	}
	now := &held{Variable: s.Variable, depth: w.depth(bytecode.Lowest(at.Mask)) - s.Up, lanes: at.Mask, values: *values, points: s.Points}
	if shown {
		t.open.Writes = append(t.open.Writes, t.write(now))
		return
	}
	i := slices.IndexFunc(w.held, func(h *held) bool { return h.key() == now.key() && h.depth == now.depth })
	if i < 0 {
		w.held = append(w.held, now)
		return
	}
	h := w.held[i]
	h.lanes, h.points = h.lanes|at.Mask, s.Points
	for lane := range bytecode.EachLane(at.Mask) {
		h.values[lane] = values[lane]
	}
}

func (t *Tracer) write(h *held) trace.Write {
	id, known := t.variables[h.key()]
	if !known {
		id = len(t.variables)
		t.variables[h.key()] = id
		v := trace.Variable{
			Name: h.Local.Name + h.Path, Type: h.Type.String(), Function: h.Function.Name,
			Parameter: slices.Contains(h.Function.Params, h.Local), Scope: h.Local.Scope.Place(),
		}
		if h.Local.Indirect {
			v.Type = h.Type.Elem.Declare("&")
		}
		t.batch.Variables = append(t.batch.Variables, v)
	}
	return trace.Write{Variable: id, Depth: h.depth, Lanes: trace.Mask(h.lanes), Values: values(h.lanes, func(lane int) string {
		if h.points != "" {
			return "&" + h.points
		}
		return t.scalarText(h.Type, h.values[lane])
	})}
}
