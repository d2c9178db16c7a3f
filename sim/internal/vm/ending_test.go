package vm_test

import (
	"context"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/simtest"
)

func TestCancellingKeepsTheOutput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report := sim.Run(ctx, simtest.Main(`#include <stdio.h>
		__global__ void k() { printf("device\n"); for (;;) {} }
		int main() { printf("host\n"); k<<<1, 1>>>(); }`),
		sim.Options{Listener: sim.Listener{Launch: func(sim.Launch) { cancel() }}})
	if report.Status != sim.StatusStopped || report.Stdout != "host\ndevice\n" || len(report.Diagnostics) != 0 {
		t.Errorf("%+v", report)
	}
}

func TestOutputStopsAtItsLimit(t *testing.T) {
	report := sim.Run(t.Context(), simtest.Main(`#include <stdio.h>
		__global__ void k() { printf("abc"); }
		int main() { k<<<1, 32>>>(); }`), sim.Options{Limits: sim.Limits{OutputBytes: 7}})
	if report.Status != sim.StatusLimit || report.Stdout != "abcabca" || report.Diagnostics[0].Line != 2 {
		t.Errorf("%+v", report)
	}
}

func TestAPanicBecomesADiagnostic(t *testing.T) {
	report := sim.Run(t.Context(), simtest.Main(`#include <stdio.h>
		int main() { puts("hi"); }`),
		sim.Options{Listener: sim.Listener{Output: func(sim.Stream, string) { panic("broken") }}})
	if d := report.Diagnostics; report.Status != sim.StatusCrashed || len(d) != 1 || d[0].Kind != diag.Internal ||
		!strings.Contains(d[0].Message, "broken (in vm/ending_test.go:") {
		t.Errorf("%+v", report)
	}
}
