package tracer

import (
	"fmt"
	"math"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/vm"
	"github.com/warpglass/warpglass/sim/trace"
)

// Seeker is a vm.Observer that answers a trace.Seek.
type Seeker struct {
	trace.Seek
	stop       func()
	inOrder    bool
	conditions []condition
	// first and last bound the blocks that this run looks at, and open counts those that are running.
	first, last trace.Position
	open, runs  int
	found       trace.Stop
	// missing is what each condition lacked, which matters unless it has once worked.
	missing []string
	worked  []bool
	// scout has the first run of a search for a write in any block, and scouting is set during it.
	scout    *scout
	scouting bool
	reaches  map[*ir.Func]bool
	// host is the nearest moment of the host that meets the search.
	host *trace.HostPosition
}

// NewSeeker prepares for a search. inOrder says that blocks start in the order of their indexes.
func NewSeeker(seek trace.Seek, inOrder bool) *Seeker {
	n := len(seek.Breakpoints)
	s := &Seeker{Seek: seek, inOrder: inOrder, missing: make([]string, n), worked: make([]bool, n), reaches: map[*ir.Func]bool{}}
	for _, b := range seek.Breakpoints {
		c, err := parseCondition(b.Condition)
		if s.conditions = append(s.conditions, c); err != nil && s.found.Problem == "" {
			s.found.Problem = fmt.Sprintf("the condition on line %d is not understood: %v", b.Line, err)
		}
	}
	return s
}

// Next reports whether the program must run again, and prepares for that run, which it ends with stop.
// A search backwards looks at the nearest blocks first, since a watched block is slow.
func (s *Seeker) Next(stop func()) bool {
	const near = 64
	if s.scouting = s.scout == nil && s.Write != nil && s.Anywhere; s.scouting {
		s.scout, s.stop = &scout{cell: s.Write, writers: map[blockKey]bool{}}, stop
		return true
	}
	if s.host != nil && s.isNearer(s.host, s.From) { // no kernel runs in between
		return false
	}
	s.runs++
	here := trace.Position{Launch: s.From.Launch, Block: s.From.Block}
	switch {
	case s.found.At != nil || s.found.Problem != "" || s.scout != nil && len(s.scout.writers) == 0:
		return false
	case s.runs == 1 && s.Anywhere && !s.Back:
		s.first, s.last = here, trace.Position{Launch: math.MaxInt}
	case s.runs == 1 && s.Anywhere:
		s.first, s.last = trace.Position{Launch: here.Launch, Block: max(here.Block-near, 0)}, here
	case s.runs == 1:
		s.first, s.last = here, here
	case s.runs == 2 && s.Anywhere && s.Back && s.first != trace.Position{}:
		s.first, s.last = trace.Position{}, trace.Position{Launch: s.first.Launch, Block: s.first.Block - 1}
	default:
		return false
	}
	s.stop, s.open = stop, 0
	return true
}

// Recorder is what the next run needs, if anything.
func (s *Seeker) Recorder() vm.Recorder {
	if s.scouting {
		return s.scout
	}
	return nil
}

// Stop is the answer.
func (s *Seeker) Stop() trace.Stop {
	if s.host != nil && (s.found.At == nil || s.isNearer(s.host, *s.found.At)) {
		s.found = trace.Stop{Host: s.host}
	}
	for i, name := range s.missing {
		if name != "" && !s.worked[i] && s.found.At == nil && s.found.Host == nil && s.found.Problem == "" {
			s.found.Problem = fmt.Sprintf("the condition on line %d %s", s.Breakpoints[i].Line, whyMissing(name))
		}
	}
	return s.found
}

// isNearer reports whether the search comes to a moment of the host before it comes to a step.
func (s *Seeker) isNearer(host *trace.HostPosition, step trace.Position) bool {
	return s.Back == (host.Launches > step.Launch || s.Back && step.Step < 0 && host.Launches == step.Launch)
}

// Watch picks the blocks that may hold a nearer step than has been found.
func (s *Seeker) Watch(l *vm.Launch, block int64) vm.Watcher {
	here := trace.Position{Launch: l.Index, Block: block}
	if s.scouting {
		if s.Back && l.Index > s.From.Launch {
			s.stop()
		}
		return nil
	}
	if here.Compare(s.last) > 0 && s.open == 0 && (s.inOrder || l.Index > s.last.Launch) {
		s.stop()
	}
	if here.Compare(s.first) < 0 || here.Compare(s.last) > 0 || s.scout != nil && !s.scout.writers[blockKey{l.Index, block}] {
		return nil
	}
	kernel := l.Kernel.Func
	if _, known := s.reaches[kernel]; !known {
		s.reaches[kernel] = len(s.Breakpoints) > 0 && mayReach(kernel, s.Breakpoints, map[*ir.Func]bool{})
	}
	possible := len(s.conditions) == 0
	for _, holds := range s.conditions {
		possible = possible || s.reaches[kernel] && !holds(func(name string) number { return builtin(name, l, block, -1) }).isFalse()
	}
	if !possible {
		return nil
	}
	s.open++
	b := &sought{Tracer: counter(l, block), seeker: s, here: here}
	b.closing = b.judge
	return b
}

// sought watches one block for a Seeker.
type sought struct {
	*Tracer
	seeker *Seeker
	here   trace.Position
	// Of the open step's lanes, atBreakpoint meet a breakpoint, and writing write the cell.
	// undecided is set if a condition lacked a name, which the step may yet declare.
	atBreakpoint, writing uint32
	undecided, done       bool
}

func (b *sought) Mark(at vm.Lanes, event bytecode.Event, site *bytecode.Site, values *[warpSize]uint64) bool {
	if b.Tracer.Mark(at, event, site, values); event == bytecode.Step {
		b.tryBreakpoints()
	}
	return !b.done
}

func (b *sought) tryBreakpoints() {
	s, place := b.seeker, b.open.statement.site.place
	for i, breakpoint := range s.Breakpoints {
		if breakpoint.Line != place.Line || breakpoint.File != place.File {
			continue
		}
		for lane := range bytecode.EachLane(uint32(b.open.Lanes)) {
			result := s.conditions[i](func(name string) number { return b.lookUp(name, lane) })
			if result.isTrue() {
				b.atBreakpoint |= 1 << lane
			}
			if result.missing != "" {
				s.missing[i], b.undecided = result.missing, true
			} else if !result.isFalse() || !b.undecided {
				s.worked[i] = true
			}
		}
	}
}

func (b *sought) Access(a *vm.Access) {
	b.Tracer.Access(a)
	cell := b.seeker.Write
	if cell == nil || a.Op == trace.Read {
		return
	}
	for lane := range bytecode.EachLane(a.Mask &^ a.Faulty) {
		if overlaps(cell, a.Addresses[lane], a.Bytes) {
			b.writing |= 1 << lane
		}
	}
}

// judge is given each step as it ends.
func (b *sought) judge() {
	s, at := b.seeker, b.here
	if b.undecided {
		b.undecided = false
		b.tryBreakpoints()
	}
	at.Step = b.steps - 1
	lanes := b.meeting()
	b.atBreakpoint, b.writing, b.undecided = 0, 0, false
	switch order := at.Compare(s.From); {
	case b.done:
	case s.Back && order >= 0:
		b.done = true
	case lanes != 0 && (s.Back || order > 0):
		if best := s.found.At; best == nil || at.Compare(*best) > 0 == s.Back {
			s.found.At, s.found.Thread = &at, b.open.Warp*warpSize+bytecode.Lowest(lanes)
			if !s.Back {
				s.last = b.here
			}
		}
		b.done = !s.Back
	}
}

// meeting are the lanes of the open step that meet the search.
func (b *sought) meeting() uint32 {
	s, step := b.seeker, &b.open.Step
	lanes := uint32(step.Lanes)
	if t := s.Thread; t != nil {
		if *t/warpSize != step.Warp {
			return 0
		}
		lanes &= 1 << (*t & (warpSize - 1))
	}
	if s.Depth != nil && step.Depth > *s.Depth || s.Barrier && (s.Thread == nil && !step.Releases || s.Thread != nil && !step.Barrier) {
		return 0
	}
	if s.Write != nil {
		lanes &= b.writing
	}
	if len(s.Breakpoints) > 0 {
		lanes &= b.atBreakpoint
	}
	return lanes
}

func (b *sought) End(bool) {
	b.close()
	s := b.seeker
	if s.open--; s.open == 0 && b.here == s.last && (s.inOrder || s.first == s.last) {
		s.stop()
	}
}

// lookUp finds the innermost variable of a name that is in scope at the open step.
func (b *sought) lookUp(name string, lane int) number {
	var found *held
	at := b.open.statement.site.span
	for _, h := range b.warps[b.open.Warp].held {
		scope := h.Local.Scope
		inScope := scope.File != at.File || scope.Start <= at.End && at.Start <= scope.End
		if h.lanes>>lane&1 != 0 && h.depth == b.open.Depth && inScope && h.Local.Name+h.Path == name && (found == nil || scope.Start > found.Local.Scope.Start) {
			found = h
		}
	}
	if found == nil || found.points.Name != "" || found.Wrapper != nil || found.Type.Kind == types.Pointer {
		return builtin(name, b.launch, b.here.Block, b.open.Warp*warpSize+lane)
	}
	return numberOf(found.Type, found.values[lane])
}

func numberOf(t *types.Type, bits uint64) number {
	switch rep := t.Rep(); rep {
	case types.F32:
		return float(float64(math.Float32frombits(uint32(bits))))
	case types.F64:
		return float(math.Float64frombits(bits))
	default:
		return integer(int64(rep.Wrap(bits)))
	}
}

// builtin gives threadIdx.x and the like. thread is -1 if it is not known.
func builtin(name string, l *vm.Launch, block int64, thread int) number {
	vector, axis, _ := strings.Cut(name, ".")
	i := strings.Index("xyz", axis)
	switch {
	case name == "warpSize":
		return integer(warpSize)
	case len(axis) != 1 || i < 0:
	case vector == "threadIdx" && thread >= 0:
		return integer(int64(check.Index(int64(thread), l.Block)[i]))
	case vector == "blockIdx":
		return integer(int64(check.Index(block, l.Grid)[i]))
	case vector == "blockDim":
		return integer(int64(l.Block[i]))
	case vector == "gridDim":
		return integer(int64(l.Grid[i]))
	}
	return number{missing: name}
}
