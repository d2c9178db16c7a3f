package vm

import (
	"math"
	"unsafe"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (m *Machine) checkDivisors(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	for lane := range bytecode.EachLane(s.active) {
		traps, overflows := divisionTraps(in, r, lane)
		if !traps || overflows && m.OnDevice() {
			continue
		}
		m.lane = lane
		m.Charge(findingWork)
		if !m.config.Findings.Repeats(diag.DivideByZero, m.Span()) {
			m.Report(check.DivideByZero(m.thread(), m.Span(), overflows))
		}
		if !m.OnDevice() {
			m.Crash(native.SigArithmetic)
		}
	}
}

// divisionTraps reports whether x86 would refuse a lane's division, and whether that is for the size of the quotient.
func divisionTraps(in *bytecode.Instr, r unsafe.Pointer, lane int) (traps, overflows bool) {
	divisor := get(r, in.B, lane)
	overflows = in.Rep.Signed() && int64(in.Rep.Wrap(divisor)) == -1 && get(r, in.A, lane) == lowestInteger(in.Rep)
	return divisor == 0 || overflows, overflows
}

func lowestInteger(rep types.Rep) uint64 {
	if rep == types.I32 {
		return math.MaxInt32 + 1
	}
	return math.MaxInt64 + 1
}
