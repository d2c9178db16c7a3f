package random

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestASeedGivesOneProgram(t *testing.T) {
	if first := New(1); first != New(1) || first.body == New(2).body {
		t.Error("programs must follow from their seeds alone, and differ")
	}
}

// A program with undefined behaviour could disagree with g++ through no fault of the simulator.
func TestProgramsAreDefinedAndDiverge(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("g++ is not installed")
	}
	var programs []Program
	for seed := range uint64(20) {
		programs = append(programs, New(seed))
	}
	twin := filepath.Join(t.TempDir(), "twin")
	build := exec.CommandContext(t.Context(), "g++", "-std=c++17", "-w", "-fsanitize=undefined",
		"-fsanitize-undefined-trap-on-error", "-x", "c++", "-", "-o", twin)
	build.Stdin = strings.NewReader(Twin(programs))
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	output, err := exec.CommandContext(t.Context(), twin).Output()
	if err != nil {
		t.Fatal(err)
	}
	distinct := map[string]bool{}
	for hash := range strings.FieldsSeq(string(output)) {
		distinct[hash] = true
	}
	if all := len(programs) * lanes; len(distinct) < all/2 {
		t.Errorf("only %d of %d hashes differ, so the lanes do too much alike", len(distinct), all)
	}
}
