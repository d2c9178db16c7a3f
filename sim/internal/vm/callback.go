package vm

import (
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// CallBack runs a host function to its end on a strand of its own, while the host's waits.
func (m *Machine) CallBack(function memory.Pointer, args ...uint64) {
	fn := m.function(m.functionAt(function), bytecode.Host)
	host, builtin, stackBytes := m.host, m.calls[0], m.stackBytes
	s := &strand{active: 1, beneath: len(host.callers) + 1}
	m.host, m.strand, m.calls[0] = s, s, native.Call{}
	m.Charge(callWork + int64(len(fn.Image)/4))
	if m.recordsHost() { // the function will tell of its return
		m.config.HostRecorder.Mark(bytecode.Calls, &bytecode.Site{Flow: &bytecode.Flow{Result: &bytecode.Holder{}}}, 0)
	}
	m.enter(s, fn, 0)
	for i, param := range fn.Params[:min(len(args), len(fn.Params))] {
		set(s.registers(&s.frame), param, 0, args[i])
	}
	m.interpret(s)
	m.endVariables(m.activation(s), len(fn.Slots))
	m.memory.Release(int64(len(s.stack)) * 8)
	m.host, m.strand, m.calls[0], m.stackBytes = host, host, builtin, stackBytes
}
