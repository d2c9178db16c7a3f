package race_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/race"
)

func TestPlacesPastTheLimitGetOneNote(t *testing.T) {
	text := "__device__ int a[32];\n__global__ void k() { int t = threadIdx.x;\n" +
		strings.Repeat("a[t] = t;\n", race.MostSites+5) + "}\nint main() { k<<<1, 32>>>(); return cudaDeviceSynchronize(); }\n"
	report := sim.Run(t.Context(), sim.Program{Sources: []sim.File{{Name: "main.cu", Text: text}}}, sim.Options{})
	found := slices.DeleteFunc(report.Diagnostics, func(d diag.Diagnostic) bool { return d.Kind == diag.FewBlocks })
	if len(found) != 1 || found[0].Severity != diag.Note || found[0].Line != 3+race.MostSites || !strings.Contains(found[0].Message, "8191 places") {
		t.Errorf("got %+v", found)
	}
}
