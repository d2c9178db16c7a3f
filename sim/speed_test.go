package sim_test

import (
	"fmt"
	"math"
	"os/exec"
	"path"
	"path/filepath"
	"testing"
	"time"

	"github.com/warpglass/warpglass/sim"
)

// BenchmarkBesideC runs the whole programs of the corpus's bench folder. Where
// gcc is installed, it gives their times as multiples of their sequential twins'.
func BenchmarkBesideC(b *testing.B) {
	recordings := readRecordings(b, "bench")
	for _, check := range []sim.Check{sim.CheckMemory, sim.CheckAll} {
		product, count := 1.0, 0
		for _, r := range recordings {
			b.Run(fmt.Sprintf("check=%s/%s", check, path.Base(r.name)), func(b *testing.B) {
				twin, timed := timeTwin(b, r)
				for b.Loop() {
					if err := judgeRun(r, sim.Run(b.Context(), r.program, sim.Options{Check: check})); err != nil {
						b.Fatal(err)
					}
				}
				if timed {
					ratio := b.Elapsed().Seconds() / float64(b.N) / twin.Seconds()
					b.ReportMetric(ratio, "x-of-C")
					product, count = product*ratio, count+1
				}
			})
		}
		if count > 0 {
			fmt.Printf("check=%s: %.1fx of C, as a geometric mean\n", check, math.Pow(product, 1/float64(count)))
		}
	}
}

// timeTwin is the best of three runs of a program's twin, built by gcc -O2.
func timeTwin(b *testing.B, r recording) (best time.Duration, ok bool) {
	b.Helper()
	if _, err := exec.LookPath("gcc"); err != nil {
		return 0, false
	}
	twin := filepath.Join(b.TempDir(), "twin")
	commandOutput(b, "gcc", "-O2", filepath.Join(corpusDir, r.name+".c"), "-o", twin, "-lm")
	best = math.MaxInt64
	for range 3 {
		start := time.Now()
		if got := commandOutput(b, twin); got != r.stdout {
			b.Fatalf("the twin prints %q, want %q", got, r.stdout)
		}
		best = min(best, time.Since(start))
	}
	return best, true
}

// commandOutput runs a command that must succeed.
func commandOutput(tb testing.TB, name string, args ...string) string {
	tb.Helper()
	output, err := exec.CommandContext(tb.Context(), name, args...).CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}
