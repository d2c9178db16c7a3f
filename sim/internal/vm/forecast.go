package vm

import (
	"slices"
	"unsafe"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// This file foresees how much work the running launch and loops still need, from their
// pace so far. That gives a run's progress, and ends early one that has no hope.

// Progress is what a long run is doing.
type Progress struct {
	At diag.Place
	// Kernel is empty unless it is a launch.
	Kernel string
	// Done is the share of it that is done, or 0 if that is not known.
	Done float64
}

// suspect is something still running that may use up the work.
type suspect struct {
	since int64
	span  source.Span
	// strand runs the loop, or is nil for the launch.
	strand *strand
	loop   *bytecode.Loop
	// left is how many blocks are yet to start, or how far the counter is from its bound. It is 0 if that is not known.
	left uint64
}

// suspects are the running loops of the learner's and the launch, innermost first.
func (m *Machine) suspects() (list []suspect) {
	if g := m.grid; g != nil {
		list = append(m.strand.loops(), suspect{since: g.since, span: g.Span, left: uint64(g.blocks - g.started)})
	}
	return append(list, m.host.loops()...)
}

func (s *strand) loops() (list []suspect) {
	for f, in := range s.frames() {
		word := func(r bytecode.Reg) int64 { return *(*int64)(unsafe.Add(s.registers(f), r)) }
		for l := in.Site.Loop; l != nil; l = l.Outer {
			var left int64
			if b := l.Bounds; b != nil {
				if left = word(b.Bound) - word(b.Counter); !b.Wide {
					left = int64(int32(left))
				}
			}
			if l.Span.Visible() {
				list = append(list, suspect{word(l.Clock), l.Span, s, l, uint64(max(left, -left))})
			}
		}
	}
	return list
}

// pace is the readings of one suspect, each taken just after it was seen to move on.
type pace struct {
	since                 int64
	seen                  uint64
	first, second, latest reading
}

type reading struct {
	worked int64
	left   uint64
}

// rate is the work of each step between two readings.
func rate(from, to reading) float64 {
	return float64(to.worked-from.worked) / float64(from.left-to.left)
}

// pacing sets how much evidence a forecast needs: readings at least this share of patience apart.
const pacing = 8

// note takes a reading, and gives the work still to come, or 0 if it is too soon to say.
func (p *pace) note(s suspect, worked, apart int64) float64 {
	if p.since != s.since || s.left > p.seen {
		*p = pace{since: s.since, seen: s.left}
	}
	if now := (reading{worked, s.left}); s.left < p.seen {
		switch p.seen = s.left; {
		case p.first.worked == 0:
			p.first = now
		case p.second.worked == 0 && worked-p.first.worked >= apart:
			p.second = now
		case p.second.worked != 0 && worked-p.second.worked >= apart:
			p.latest = now
		}
	}
	if p.latest.worked == 0 {
		return 0
	}
	return rate(p.second, p.latest) * float64(s.left)
}

// isSteady is false for a loop whose rounds grow cheaper, as a sieve's do.
func (p *pace) isSteady() bool { return rate(p.second, p.latest) >= 0.8*rate(p.first, p.second) }

// patience is the work that any run is allowed before it is ended early.
func (m *Machine) patience() int64 { return min(m.config.Work/16, 1<<30) }

// forecast comes with each ration of work.
func (m *Machine) forecast() {
	// A forecast may be wrong by a small factor, as it is for a loop over a triangle.
	const hopeless = 4
	worked, suspects := m.Worked(), m.suspects()
	m.outlook, m.needed = blamed(suspects, worked), 0
	longest := float64(worked - m.outlook.since)
	for _, s := range suspects {
		if m.paces[s.loop] == nil {
			m.paces[s.loop] = &pace{}
		}
		p := m.paces[s.loop]
		toCome := p.note(s, worked, m.patience()/pacing)
		if toCome <= m.needed || float64(worked-s.since)+toCome < longest || s.loop != nil && !p.isSteady() {
			continue
		}
		m.outlook, m.needed = s, toCome
	}
	switch g := m.grid; {
	case m.needed == 0 || m.needed < hopeless*float64(m.config.Work) || worked < m.patience():
	case m.outlook.loop == nil && g.stride == 0:
		g.scatter()
		m.paces[nil] = nil
	default:
		m.endAtLimit(m.explainWork(m.outlook, true))
	}
	if m.config.Progress != nil {
		progress := Progress{At: m.outlook.span.Place(), Done: m.shareDone()}
		if m.outlook.loop == nil && m.grid != nil {
			progress.Kernel = m.grid.Title
		}
		m.config.Progress(progress)
	}
}

func (m *Machine) shareDone() float64 {
	if m.needed == 0 {
		return 0
	}
	done := float64(m.Worked() - m.outlook.since)
	return done / (done + m.needed)
}

// blamed is the innermost suspect that has done at least half as much work as the outermost.
func blamed(suspects []suspect, worked int64) suspect {
	if len(suspects) == 0 {
		return suspect{}
	}
	longest := worked - suspects[len(suspects)-1].since
	return suspects[slices.IndexFunc(suspects, func(s suspect) bool { return worked-s.since >= longest/2 })]
}

// explainWork describes the end of a run at its limit of work, or before it.
func (m *Machine) explainWork(s suspect, early bool) diag.Diagnostic {
	w := check.Overwork{At: s.span, Early: early, Done: m.shareDone()}
	if m.needed > 0 {
		w.Times = (float64(m.Worked()) + m.needed) / float64(m.config.Work)
	}
	if g := m.grid; g != nil {
		m.lane = bytecode.Lowest(m.strand.active)
		if s.loop == nil {
			w.Kernel, w.Started, w.Blocks = g.Title, g.started, g.blocks
		} else if s.strand != m.host {
			w.Who = m.Who()
		}
	}
	return w.Explain()
}
