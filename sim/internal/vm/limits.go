package vm

import (
	"fmt"
	"math/bits"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// ration is the work between two looks at the context: a few milliseconds.
const ration = 1 << 20

// Worked is all the work so far.
func (m *Machine) Worked() int64 { return m.granted - m.fuel }

// Charge counts work, and ends the run if that passes its limit or it has been stopped.
func (m *Machine) Charge(work int64) {
	if m.fuel -= work; m.fuel < 0 {
		m.refuel()
	}
}

// spend charges for a jump just as the scalar loop does, so that a run ends at the
// same place whichever form its jumps take.
func (m *Machine) spend(s *strand, in *bytecode.Instr) {
	if m.fuel < 0 {
		m.refuel()
	}
	m.fuel -= int64(in.Cost)
	in.Runs, in.Lanes = in.Runs+1, in.Lanes+int64(bits.OnesCount32(s.active))
}

// chargeBytes counts the work of moving memory.
func (m *Machine) chargeBytes(n int64) { m.Charge(n / 16) }

func (m *Machine) refuel() {
	worked := m.Worked()
	if m.ctx.Err() != nil {
		m.stop()
	}
	if m.forecast(); worked > m.config.Work {
		m.endAtLimit(m.explainWork(m.outlook, false))
	}
	m.fuel = min(ration, m.config.Work-worked)
	m.granted = worked + m.fuel
}

// Interrupted is the exit code of a program that was stopped, as by Ctrl+C.
const Interrupted = 130

func (m *Machine) stop() { panic(Ending{Stopped, Interrupted}) }

func (m *Machine) endAtLimit(d diag.Diagnostic) {
	if d.Kind == "" {
		d.Kind = diag.Limit
	}
	m.Report(d)
	panic(Ending{Limited, 1})
}

// OutOfMemory ends the run at its memory limit.
func (m *Machine) OutOfMemory(n int64) { m.endAtLimit(m.memoryLimit(n, m.Span())) }

func (m *Machine) memoryLimit(n int64, at source.Span) diag.Diagnostic {
	d := diag.Diagnostic{
		Place: at.Place(),
		Message: fmt.Sprintf("the run reached its limit of %s of memory: it has %s and needs %s more",
			amount.Bytes(m.memory.Limit()), amount.Bytes(m.memory.Used()), amount.Bytes(n)),
		Help: "try a smaller size, and free what is no longer needed",
	}
	// Many small requests are more likely a leak, or a recursion with no end.
	if n > m.memory.Limit()/64 {
		check.OfferSmaller(&d, at, float64(m.memory.Used()+n)/float64(m.memory.Limit()))
	}
	return d
}
