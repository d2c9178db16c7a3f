package sim_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/internal/simtest"
	"github.com/warpglass/warpglass/sim/internal/simtest/random"
	"github.com/warpglass/warpglass/sim/trace"
)

var (
	randomCount = flag.Int("random.count", 100, "how many random programs to try")
	randomSeed  = flag.Uint64("random.seed", 0, "the seed of the first random program")
	randomKeep  = flag.String("random.keep", "", "a folder in which to save the random programs that fail")
)

// TestRandomPrograms holds the device to the host, and the host to g++ where that is installed.
func TestRandomPrograms(t *testing.T) {
	t.Parallel()
	const batch = 50 // programs for each call of g++
	for done := 0; done < *randomCount; done += batch {
		first := *randomSeed + uint64(done)
		t.Run(fmt.Sprint("from seed ", first), func(t *testing.T) {
			t.Parallel()
			programs := make([]random.Program, min(batch, *randomCount-done))
			for i := range programs {
				programs[i] = random.New(first + uint64(i))
			}
			native := nativeHashes(t, programs)
			for i, p := range programs {
				seed := first + uint64(i)
				if problem := disagreement(t, p, variedOptions(seed), native[i]); problem != "" {
					t.Errorf("seed %d: %s", seed, problem)
					keep(t, seed, p)
				}
			}
		})
	}
}

// nativeHashes are what g++ computes for each program, or empty without g++.
func nativeHashes(t *testing.T, programs []random.Program) []string {
	t.Helper()
	if _, err := exec.LookPath("g++"); err != nil {
		t.Log("g++ is not installed, so only the host and the device are compared")
		return make([]string, len(programs))
	}
	twin := filepath.Join(t.TempDir(), "twin")
	if err := os.WriteFile(twin+".cpp", []byte(random.Twin(programs)), 0o600); err != nil {
		t.Fatal(err)
	}
	commandOutput(t, "g++", "-std=c++17", "-fsigned-char", "-w", twin+".cpp", "-o", twin)
	return strings.Split(strings.ReplaceAll(commandOutput(t, twin), "\n\n", "\n|"), "|")
}

// variedOptions vary what must not change a result: the order of warps, the checks and the trace.
func variedOptions(seed uint64) sim.Options {
	options := sim.Options{Limits: sim.ServerLimits(), Seed: seed}
	switch seed % 3 {
	case 1:
		options.Check = sim.CheckMemory
	case 2:
		options.Window, options.Listener.Trace = &trace.Window{Steps: 5000}, func(trace.Batch) {}
	}
	return options
}

func disagreement(t *testing.T, p random.Program, options sim.Options, native string) string {
	t.Helper()
	program := simtest.Main(p.CUDA())
	report := sim.Run(t.Context(), program, options)
	if report.Status != sim.StatusFinished || len(errorsOf(report)) > 0 {
		return fmt.Sprintf("the status is %s\n%s", report.Status, simtest.Describe(program, report.Diagnostics))
	}
	host, device := report.Stdout[:len(report.Stdout)/2], report.Stdout[len(report.Stdout)/2:]
	if native != "" && host != native {
		return "the host, against g++, " + simtest.Difference(host, native)
	}
	if host == "" || device != host {
		return "the device, against the host, " + simtest.Difference(device, host)
	}
	return ""
}

func keep(t *testing.T, seed uint64, p random.Program) {
	t.Helper()
	if *randomKeep == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*randomKeep, fmt.Sprintf("seed%d.cu", seed)), []byte(p.CUDA()), 0o600); err != nil {
		t.Error(err)
	}
}
