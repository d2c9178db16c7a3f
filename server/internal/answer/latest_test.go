package answer

import (
	"bytes"
	"slices"
	"testing"

	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/trace"
)

func TestTheKeptProgramIsUsedOnlyForTheSameTextAndDefines(t *testing.T) {
	var worker Worker
	for _, c := range []struct {
		text, define string
		want         int
	}{
		{"int main() { return N; }", "N=1", 1},
		{"int main() { return N; }", "N=1", 1},
		{"int main() { return N; }", "N=2", 2},
		{"int main() { return N + 1; }", "N=2", 3},
	} {
		program := sim.Program{Sources: []sim.File{{Name: "main.cu", Text: c.text}}, Defines: []string{c.define}}
		if got := worker.compile(t.Context(), program).Run(t.Context(), sim.Input{}, sim.Options{}).ExitCode; got != c.want {
			t.Errorf("%s with %s ends with %d, want %d", c.text, c.define, got, c.want)
		}
	}
}

// Any worker may get a request, so what one has kept must not show in its answer.
func TestAWindowOfAKeptProgramIsThatOfAFreshOne(t *testing.T) {
	request := protocol.Request{Type: protocol.Run, ID: 1, Window: &trace.Window{Steps: 50}}
	request.Program.Sources = []sim.File{{Name: "a.cu", Text: `__device__ int sum = 1;
		__global__ void k(int n) { atomicAdd(&sum, n); }
		int main(int argc, char **) { static int calls; k<<<1, 4>>>(argc + ++calls); }`}}
	replies := func(worker *Worker) (all []byte) {
		end := worker.Do(t.Context(), Job{Request: request, Limits: sim.ServerLimits()}, func(group [][]byte, _ int) { all = append(all, slices.Concat(group...)...) })
		return append(all, end...)
	}
	var worker Worker
	replies(&worker)
	kept := worker.latest.Load()
	request.Type, request.Program.Args = protocol.Trace, []string{"another"}
	if got, want := replies(&worker), replies(new(Worker)); !bytes.Equal(got, want) || !bytes.Contains(got, []byte(`"batch"`)) {
		t.Errorf("got %s, want %s", got, want)
	}
	if kept == nil || worker.latest.Load() != kept {
		t.Error("the window compiled the program again")
	}
}
