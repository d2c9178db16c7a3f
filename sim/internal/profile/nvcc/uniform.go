package nvcc

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
)

// findUniform marks the accesses whose addresses owe nothing to the thread.
func (a *analysis) findUniform() {
	own := make([]bool, len(a.facts)) // the values that can differ from lane to lane
	anyOwn := func(values []int) bool { return slices.ContainsFunc(values, func(v int) bool { return own[v] }) }
	for changed := true; changed; {
		changed = false
		for _, in := range a.all() {
			plain := in.pure() && in.Op != bytecode.ThreadIndex || in.Op == bytecode.Load && a.Outline.Values[in.target.base].Slot == nil
			if in.Result != 0 && !own[in.Result] && (!plain || anyOwn(in.Args)) {
				own[in.Result], changed = true, true
			}
			in.Uniform = in.Address > 0 && !anyOwn(in.Args[:in.Address])
		}
	}
}
