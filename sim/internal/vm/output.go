package vm

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// heldOutput is what kernels have printed to a stream since the host last waited.
type heldOutput struct {
	stream native.Stream
	text   []byte
	launch source.Span
}

// OutputRoom is how many more bytes may be printed.
func (m *Machine) OutputRoom() int64 { return m.config.OutputBytes - m.printed }

// Print writes output, or holds it if it is the device's.
func (m *Machine) Print(stream native.Stream, text string) {
	fits := text[:min(int64(len(text)), m.OutputRoom())]
	m.printed += int64(len(fits))
	switch last := len(m.held) - 1; {
	case fits == "":
	case !m.OnDevice():
		m.config.Output(stream, fits)
	case last >= 0 && m.held[last].stream == stream:
		m.held[last].text = append(m.held[last].text, fits...)
	default:
		m.held = append(m.held, heldOutput{stream, []byte(fits), m.grid.Span})
	}
	if m.watcher != nil {
		m.watcher.Print(Lanes{m.strand.warp.index, 1 << m.lane}, fits)
	}
	if len(fits) < len(text) {
		m.endAtLimit(diag.Diagnostic{
			Message: fmt.Sprintf("the run reached its limit of %s of output here", amount.Bytes(m.config.OutputBytes)),
			Help:    "print less: in a kernel every thread prints, so choose a few with an if",
		})
	}
}

// Synchronize shows the output that the device has printed so far.
func (m *Machine) Synchronize() {
	held := m.held
	m.held = nil
	for _, h := range held {
		m.config.Output(h.stream, string(h.text))
	}
}

func (m *Machine) warnOfHeldOutput() {
	if len(m.held) > 0 {
		m.config.Findings.Add(diag.Diagnostic{
			Severity: diag.Warning, Kind: diag.MissingSync, Place: m.held[0].launch.Place(),
			Message: "this kernel's output is lost, because the program ends without waiting for the GPU",
			Help:    "call cudaDeviceSynchronize() after the launch",
		})
	}
}
