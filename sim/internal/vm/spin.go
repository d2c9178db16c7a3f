package vm

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

// spin tells a loop that waits from one that works. A loop can hear from other
// threads only by atomics and volatile loads. If those give in one round just what
// they gave in the last, it is waiting.
type spin struct {
	// seen is a hash of what this round has read, and before of the last round.
	seen, before uint64
	rounds       int
	// stalled is set if the strand's turn was nothing but such a round.
	stalled, gaveWay bool
	polled           memory.Pointer
}

// mostPolls is how many rounds a loop may poll for, whatever it sees, before others get a turn.
const mostPolls = 1 << 12

const yieldWork = 100

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func (p *spin) saw(address memory.Pointer, value uint64) {
	p.seen, p.polled = mix(mix(p.seen, uint64(address)), value)|1, address
}

// pause runs at the top of a loop that polls, and reports whether the strand goes on.
func (m *Machine) pause(s *strand) bool {
	p := &s.spin
	seen := p.seen
	if p.seen = 0; seen != 0 {
		if p.rounds++; seen == p.before || p.rounds%mostPolls == 0 {
			m.Charge(yieldWork)
			// The lanes come back to this instruction, and then have seen nothing.
			p.stalled, p.gaveWay = p.gaveWay || seen != p.before, true
			return m.isolate(s) != s
		}
		p.before, p.gaveWay = seen, false
	}
	s.in = instrAt(s.in, 1)
	return true
}

// stall follows a grid in which every block is parked.
type stall struct {
	rounds int
	state  uint64
}

// watchForDeadlock is called after each round of the parked blocks. If a round
// changes no register and no memory, none ever will.
func (m *Machine) watchForDeadlock(g *grid, st *stall, progressed bool) {
	const firstProbe = 8
	if st.rounds++; progressed {
		st.rounds = 0
	}
	switch {
	case g.probing:
		if g.probing = false; !g.changed && !progressed && st.state == m.hashState(g) {
			m.deadlock(g)
		}
	case st.rounds >= firstProbe && st.rounds&(st.rounds-1) == 0:
		g.probing, g.changed, st.state = true, false, m.hashState(g)
	}
}

func (m *Machine) hashState(g *grid) (hash uint64) {
	for _, b := range g.resident {
		for _, w := range b.warps {
			// A sum, as a seed changes the order of the warps.
			for _, s := range w.strands {
				hash += s.hash()
			}
		}
	}
	return hash
}

func (s *strand) hash() uint64 {
	hash := mix(uint64(s.active), uint64(s.state))
	for f, in := range s.frames() {
		hash = mix(hash, uint64(in.Site.Span.Start))
		for _, word := range s.stack[f.base+f.fn.Clocks : f.base+f.fn.Words] {
			hash = mix(hash, word)
		}
	}
	return hash
}

func (m *Machine) deadlock(g *grid) {
	b := g.resident[0]
	var groups []check.Group
	for _, spinning := range []bool{true, false} {
		groups = append(groups, m.groups(b, func(s *strand) bool { return s.state != done && spinning == (s.state == ready) })...)
	}
	for _, w := range b.warps {
		i := slices.IndexFunc(w.strands, func(s *strand) bool {
			a := m.memory.Find(s.spin.polled)
			return s.state == ready && a != nil && (a.Space == memory.Pinned || g.hasChildren)
		})
		if i >= 0 {
			m.strand = w.strands[i]
			m.lane = bytecode.Lowest(m.strand.active)
			m.unsupported("kernels that wait for the host, for their children or for later work, as it runs each launch to its end")
		}
	}
	if b.awaitedRound > g.rounds {
		m.endAtLimit(check.StuckGrid(groups[0], g.arrived, g.blocks))
	}
	m.endAtLimit(check.Deadlock(groups, int64(len(g.resident)), g.blocks-g.started))
}
