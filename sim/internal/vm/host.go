package vm

import (
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// HostLine is a statement of the host that is about to run. It is good only until that does.
type HostLine struct {
	Memory *memory.Memory
	Site   *bytecode.Site
	frame  unsafe.Pointer
}

// Arg is the value of one of the site's Args.
func (l HostLine) Arg(i int) uint64 { return get(l.frame, l.Site.Args[i], 0) }

// HostWatcher follows the host's code. It must not change the run.
type HostWatcher interface {
	Line(at HostLine)
}

// Breaker hears of each time that some statements of the host run, wherever they are. It must not change the run.
type Breaker interface {
	BreaksAt(statement source.Span) bool
	// Break comes after any Line of the same statement.
	Break(at HostLine)
}

func (m *Machine) markHost(in *bytecode.Instr, r unsafe.Pointer) {
	switch event := in.Mode &^ bytecode.OfHost; event {
	case bytecode.Line:
		if m.config.Host != nil {
			m.config.Host.Line(HostLine{m.memory, in.Site, r})
		}
	case bytecode.Break:
		m.config.Breaker.Break(HostLine{m.memory, in.Site, r})
	default:
		m.config.HostRecorder.Mark(event, in.Site, get(r, in.A, 0))
	}
}
