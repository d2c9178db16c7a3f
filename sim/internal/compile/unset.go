package compile

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file finds uses of variables in registers that have no value yet. Only those
// that some path can read before it writes them get a flag, so the rest cost nothing.

// declaration is where a variable's life begins: after some instructions of a block.
type declaration struct {
	variable *variable
	block    *block
	after    int
}

// findDoubtful adds to doubted the variables that need flags.
func (b *builder) findDoubtful() {
	for _, d := range b.declarations {
		if !b.doubted[d.variable.local] && slices.ContainsFunc(d.variable.regs, d.mayReadFirst) {
			b.doubted[d.variable.local] = true
		}
	}
}

func (d declaration) mayReadFirst(r reg) bool {
	mark := new(int8)
	var search func(at *block, from int) bool
	search = func(at *block, from int) bool {
		for _, in := range at.code[from:] {
			if in.usesValue && in.args[0] == r {
				return true
			}
			if in.d == r {
				return false
			}
		}
		return slices.ContainsFunc(at.next, func(next *block) bool {
			first := next.searched != mark
			next.searched = mark
			return first && search(next, 0)
		})
	}
	return search(d.block, d.after)
}

// declareUnset follows the declaration of a variable of the learner's.
func (b *builder) declareUnset(v *variable) {
	b.declarations = append(b.declarations, declaration{v, b.current, len(b.current.code)})
	for len(v.flags) < len(v.regs) && b.doubted[v.local] {
		v.flags = append(v.flags, b.temp(false))
	}
	for part := range v.flags {
		b.flagAs(v, part, 0)
	}
}

func (b *builder) flagAs(v *variable, part int, hasValue int64) {
	if v.flags != nil {
		b.add(b.moveTo(v.flags[part], b.small(hasValue), nil))
	}
}

// requireValue reports a read of a part that has no value, once for each time that it is declared.
func (b *builder) requireValue(p place, part int) {
	v := p.variable
	if v.flags == nil {
		return
	}
	defer b.backTo(b.at(p.span))
	report, done := &block{}, &block{}
	b.finish(&instr{op: bytecode.NeI32, args: []reg{v.flags[part], b.small(0)}, site: b.ownSite()}, done, report)
	b.begin(report)
	name, declared := v.local.Name+v.parts[part].Path, v.local.Span
	b.withArguments(bytecode.Native, nil, nil, types.Basic(types.Void)).site.Builtin.Call = func(c *native.Call) {
		if c.Races() != nil {
			d, causes := check.UnsetVariable(c.Who(), name, p.t, declared)
			c.Report(d, causes...)
		}
	}
	b.flagAs(v, part, 1)
	b.begin(done)
}

// passesOn reports whether a function only hands its arguments to other lanes, some of which may have none to give.
func passesOn(fn *ir.Func) bool {
	return fn != nil && fn.Library && !fn.Variadic && strings.Contains(fn.Name, "shfl")
}
