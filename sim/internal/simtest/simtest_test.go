package simtest

import (
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

func TestJudgeNoticesEachDeparture(t *testing.T) {
	cases, err := Parse(`A comment.
== title
one
two // want bad-free "twice" "free(\"p\")"
-- stdout
hi
-- stderr
-- exit 3
`)
	if err != nil {
		t.Fatal(err)
	}
	for problem, spoil := range map[string]func(*sim.Report){
		"":                 func(r *sim.Report) { r.Diagnostics = append(r.Diagnostics, diag.Diagnostic{Severity: diag.Note}) },
		"2: missing":       func(r *sim.Report) { r.Diagnostics = nil },
		"missing bad-free": func(r *sim.Report) { r.Diagnostics[0].Help = "" },
		"1: unexpected":    func(r *sim.Report) { r.Diagnostics[0].Line = 1 },
		"2: unexpected":    func(r *sim.Report) { r.Diagnostics = append(r.Diagnostics, r.Diagnostics[0]) },
		"stdout differs":   func(r *sim.Report) { r.Stdout += "more" },
		"stderr differs":   func(r *sim.Report) { r.Stderr = "oops" },
		"exit code is 0":   func(r *sim.Report) { r.ExitCode = 0 },
		"status is limit":  func(r *sim.Report) { r.Status = sim.StatusLimit },
	} {
		report := sim.Report{Status: sim.StatusFinished, ExitCode: 3, Stdout: "hi\n", Diagnostics: []diag.Diagnostic{{
			Severity: diag.Error, Kind: diag.BadFree, Place: diag.Place{File: "main.cu", Line: 2},
			Message: "freed twice", Help: `remove free("p")`,
		}}}
		spoil(&report)
		if got := strings.Join(cases[0].Judge(report), "\n"); !strings.Contains(got, problem) || problem == "" && got != "" {
			t.Errorf("got %q, want %q", got, problem)
		}
	}
}
