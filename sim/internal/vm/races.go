package vm

import (
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/race"
)

// startChecks turns on the search for races and for uses of unwritten memory.
func (m *Machine) startChecks() {
	m.memory.FollowWrites()
	m.races = race.New(race.Config{
		Memory: m.memory, Found: m.foundRace,
		TooLarge: func(a *memory.Allocation) { m.Report(check.Unwatched(m.nameOf(a))) },
		TooMany:  func() { m.Report(check.TooManySites()) },
	})
}

// Races is the run's detector, or nil.
func (m *Machine) Races() *race.Detector { return m.races }

func (m *Machine) foundRace(c *race.Conflict) {
	if !slices.Contains(m.raced, c.Allocation) {
		m.raced = append(m.raced, c.Allocation)
	}
	m.flag(diag.Race, diag.Thread{Block: c.Second.Block, Thread: c.Second.Thread}, c.Offset)
	m.config.Findings.AddRace(c, m.nameOf)
}

// sharedState is what the checks know of one block's copy of a shared variable.
type sharedState struct {
	history any
	written memory.Written
}

// keepShared puts that away while other blocks run.
func (b *block) keepShared(a *memory.Allocation) {
	if b.states == nil {
		b.states = map[memory.ID]sharedState{}
	}
	b.states[a.ID] = sharedState{a.History, a.Written}
	a.History, a.Written, a.Still, a.Whole, a.Calm = nil, nil, false, false, false
}

// restoreShared brings it back. A block that has not run yet has written nothing.
func (m *Machine) restoreShared(b *block, a *memory.Allocation) {
	state := b.states[a.ID]
	if a.History, a.Written = state.history, state.written; b.ran {
		return
	}
	if a.Lineage = nil; !a.Written.Covers(a.Size) {
		a.Written = memory.NewWritten(a.Size)
	}
	clear(a.Written)
}
