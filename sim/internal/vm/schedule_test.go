package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/simtest"
	"github.com/warpglass/warpglass/sim/internal/simtest/random"
)

var scheduleCount = flag.Int("schedule.count", 30, "how many random programs to interrupt")

// waits are things that a lane can do anywhere with no effect on its own results.
// Each makes it leave its strand, or join another, at a place with any scalars live.
const waits = `
__device__ int lock;
__host__ __device__ void wait(int how) {
#ifdef __CUDA_ARCH__
    if (how == 0) {
        while (atomicCAS(&lock, 0, 1)) {}
        atomicExch(&lock, 0);
    }
    if (how == 1) __syncthreads();
    if (how == 2) __syncwarp();
#endif
}
`

var blockStart = regexp.MustCompile(`(?m)^ *(if|\} else|while|do|for|case|default)\b.*\{$`)

// TestWaitingChangesNoResult holds each lane of a random program to the host,
// however often and wherever the lanes of its warp are pulled apart.
func TestWaitingChangesNoResult(t *testing.T) {
	for seed := range uint64(*scheduleCount) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			choose := rand.New(rand.NewPCG(seed, 1))
			text := blockStart.ReplaceAllStringFunc(random.New(seed).CUDA(), func(line string) string {
				if how := choose.IntN(5); how < 3 {
					return fmt.Sprintf("%s wait(%d);", line, how)
				}
				return line
			})
			report := sim.Run(t.Context(), simtest.Main(waits+text), sim.Options{Check: sim.CheckMemory, Seed: seed % 4})
			problems := slices.DeleteFunc(report.Diagnostics, func(d diag.Diagnostic) bool {
				return d.Kind == diag.DivergentBarrier || d.Kind == diag.BadMask || d.Severity != diag.Error
			})
			hashes := strings.Fields(report.Stdout)
			if half := len(hashes) / 2; len(problems) > 0 || half == 0 || !slices.Equal(hashes[:half], hashes[half:]) {
				t.Errorf("%+v\nthe host gives %v\nand the device %v\n%s", problems, hashes[:half], hashes[half:], text)
			}
		})
	}
}

func TestASeedPicksOneOrder(t *testing.T) {
	program := simtest.Main(`
		__global__ void k() { if (threadIdx.x % 32 == 0) printf("%d.%d\n", blockIdx.x, threadIdx.x / 32); }
		int main() { k<<<140, 96>>>(); cudaDeviceSynchronize(); }`)
	var inOrder []string
	for i := range 140 * 3 {
		inOrder = append(inOrder, fmt.Sprintf("%d.%d", i/3, i%3))
	}
	orders := map[string]bool{}
	for seed := range uint64(4) {
		report := sim.Run(t.Context(), program, sim.Options{Seed: seed})
		if again := sim.Run(t.Context(), program, sim.Options{Seed: seed}); !reflect.DeepEqual(report, again) {
			t.Errorf("seed %d gives two reports", seed)
		}
		warps := strings.Fields(report.Stdout)
		if slices.Equal(warps, inOrder) != (seed == 0) || orders[report.Stdout] {
			t.Errorf("seed %d gives the order %v", seed, warps)
		}
		if orders[report.Stdout] = true; !slices.Equal(slices.Sorted(slices.Values(warps)), slices.Sorted(slices.Values(inOrder))) {
			t.Errorf("seed %d does not run each warp once: %v", seed, warps)
		}
	}
}
