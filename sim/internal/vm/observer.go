package vm

import (
	"slices"
	"unsafe"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/trace"
)

// Observer chooses the blocks to watch. Other blocks run code with no events in
// it, so they cost nothing.
type Observer interface {
	// Watch is asked as each block starts, and may answer nil.
	Watch(launch *Launch, block int64) Watcher
}

// Watcher hears all that one block does, one event for each warp. It must not
// change the run, or keep an argument other than a Site.
type Watcher interface {
	// Mark tells of a bytecode.Event; values are those of a Wrote. If it returns
	// false, End comes next.
	Mark(at Lanes, event bytecode.Event, site *bytecode.Site, values *[warpSize]uint64) (more bool)
	// Branch tells of a test, and of the lanes that go to its first outcome.
	Branch(at Lanes, site *bytecode.Site, holds uint32)
	Access(a *Access)
	Print(at Lanes, text string)
	// Arrive tells of lanes that start to wait at a barrier, and Release of its end.
	Arrive(at Lanes)
	Release()
	Exit(at Lanes)
	// Part tells of lanes that an Order has set apart from their warp, until the next barrier.
	Part(at Lanes)
	// Flag tells of a mistake by a thread. offset is that of a race's cell.
	Flag(kind diag.Kind, thread int, offset int64)
	// End comes last, however the block ends.
	End(finished bool)
}

// ShuffleWatcher is a Watcher that hears of shuffles too.
type ShuffleWatcher interface {
	// Shuffle tells which lane each one reads from, and what every lane offered.
	Shuffle(at Lanes, site bytecode.Origin, from [warpSize]int, offered [warpSize]uint64)
}

// Lanes are some threads of one warp.
type Lanes struct {
	Warp int
	Mask uint32
}

func (s *strand) activeLanes() Lanes { return s.someLanes(s.active) }

func (s *strand) someLanes(mask uint32) Lanes {
	if s.warp == nil {
		return Lanes{Mask: mask}
	}
	return Lanes{s.warp.index, mask}
}

// Access is a warp's read or write, just after it was made.
type Access struct {
	Lanes
	Op trace.Op
	// Site has no Type if a builtin made the access.
	Site      *bytecode.Site
	Addresses [warpSize]memory.Pointer
	Bytes     int64
	Faulty    uint32
	// Unwritten are the lanes of a watched block that found bytes which nothing had written.
	Unwritten uint32

	cells [warpSize][]byte
	fault native.Fault
	// before and after are kept only if the access is followed.
	followed      bool
	before, after []byte
}

// mostShown is how many bytes of each lane's access are kept.
const mostShown = 256

func (a *Access) shown() int { return int(min(a.Bytes, mostShown)) }

// Before is the start of the bytes that a lane found.
func (a *Access) Before(lane int) []byte { return a.before[lane*a.shown():][:a.shown()] }

// After is the start of the bytes that a lane left.
func (a *Access) After(lane int) []byte { return a.after[lane*a.shown():][:a.shown()] }

// noteUnwritten comes before the checks, which mark the bytes of a write as written.
func (m *Machine) noteUnwritten(in *bytecode.Instr, r unsafe.Pointer, mask uint32, n int64) {
	m.access.Unwritten = 0
	for lane := range bytecode.EachLane(mask) {
		p := address(in, r, lane)
		if a := m.memory.Find(p); a != nil && a.Space < memory.Shared && !a.Freed && a.Holds(p.Offset(), n) && !a.Written.Any(p.Offset(), n) {
			m.access.Unwritten |= 1 << lane
		}
	}
}

func (a *Access) noteBefore() {
	n := warpSize * a.shown()
	a.before = slices.Grow(a.before[:0], n)[:n]
	clear(a.before)
	for lane := range bytecode.EachLane(a.Mask) {
		copy(a.Before(lane), a.cells[lane])
	}
	a.after = append(a.after[:0], a.before...)
}

func (a *Access) noteAfter(lane int) {
	if a.followed {
		copy(a.After(lane), a.cells[lane])
	}
}

func (m *Machine) mark(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	if in.Mode&bytecode.OfHost != 0 {
		m.markHost(in, r)
		return
	}
	values := &m.scratch[0]
	if in.Mode == bytecode.Wrote || in.Mode == bytecode.Offers {
		for lane := range bytecode.EachLane(s.active) {
			values[lane] = get(r, in.A, lane)
		}
	}
	if !m.watcher.Mark(s.activeLanes(), in.Mode, in.Site, values) {
		m.unwatch(m.block, false)
	}
}

// flag tells the watcher of a mistake, if the running block made it.
func (m *Machine) flag(kind diag.Kind, t diag.Thread, offset int64) {
	if m.watcher != nil && t.Block == m.block.index {
		m.watcher.Flag(kind, t.Thread, offset)
	}
}

// unwatch sends a block's last event.
func (m *Machine) unwatch(b *block, finished bool) {
	watcher := b.watcher
	if watcher == nil {
		return
	}
	b.watcher, m.watcher = nil, nil
	m.updateTable()
	watcher.End(finished)
	if m.config.StopAfterWatch {
		m.stop()
	}
}
