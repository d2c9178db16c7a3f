package compile

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/trace"
)

func (b *builder) switchStmt(s *ir.Switch) {
	// A shared node may be lowered twice, and each time needs labels of its own.
	for _, c := range s.Cases {
		delete(b.scope.labels, c.To)
	}
	delete(b.scope.labels, s.Default)

	end := &block{}
	b.step(s.CondSpan, trace.Switch)
	d := dispatch{builder: b, tag: b.reg(s.Tag), rep: s.Tag.Type().Rep(), otherwise: end}
	if s.Default != nil {
		d.otherwise = b.label(s.Default)
	}
	b.site = b.ownSite()
	if b.visible(s.CondSpan) {
		b.site.Test = &bytecode.Test{Span: s.CondSpan, Kind: trace.Switch}
	}
	d.choose(slices.SortedFunc(slices.Values(s.Cases), func(x, y ir.Case) int {
		if d.rep.Signed() {
			return cmp.Compare(int64(x.Low), int64(y.Low))
		}
		return cmp.Compare(x.Low, y.Low)
	}))
	b.site = b.ownSite()
	b.within(exit{breakTo: end}, s.Body)
	b.land(end)
}

// dispatch finds the case of a switch by halving the sorted list.
type dispatch struct {
	*builder
	tag       reg
	rep       types.Rep
	otherwise *block
}

func (d dispatch) choose(cases []ir.Case) {
	const fewCases = 3
	if len(cases) > fewCases {
		half, low, high := len(cases)/2, &block{}, &block{}
		d.test(ir.Lt, cases[half].Low, low, high)
		d.begin(low)
		d.choose(cases[:half])
		d.begin(high)
		d.choose(cases[half:])
		return
	}
	for _, c := range cases {
		next := &block{}
		if c.Low == c.High {
			d.test(ir.Eq, c.Low, d.label(c.To), next)
		} else {
			above := &block{}
			d.test(ir.Ge, c.Low, above, next)
			d.begin(above)
			d.test(ir.Le, c.High, d.label(c.To), next)
		}
		d.begin(next)
	}
	d.jump(d.otherwise)
}

func (d dispatch) test(op ir.Op, value uint64, yes, no *block) {
	d.finish(&instr{op: operation(op, d.rep), args: []reg{d.tag, d.constant(d.rep.Size() == 8, value)}}, yes, no)
}
