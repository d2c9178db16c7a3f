package simtest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

// want is an expected diagnostic.
type want struct {
	file  string
	line  int
	kind  diag.Kind
	words []string
}

const quoted = `"(?:[^"\\]|\\.)*"`

var (
	wantComment = regexp.MustCompile(`// want ([a-z-]+)((?: +` + quoted + `)*)`)
	wantWords   = regexp.MustCompile(quoted)
)

func readWants(file sim.File) (wants []want, _ error) {
	for i, line := range strings.Split(file.Text, "\n") {
		for _, comment := range wantComment.FindAllStringSubmatch(line, -1) {
			w := want{file: file.Name, line: i + 1, kind: diag.Kind(comment[1])}
			for _, literal := range wantWords.FindAllString(comment[2], -1) {
				words, err := strconv.Unquote(literal)
				if err != nil {
					return nil, fmt.Errorf("line %d: %s: %w", w.line, literal, err)
				}
				w.words = append(w.words, words)
			}
			wants = append(wants, w)
		}
	}
	return wants, nil
}

func (w want) metBy(d diag.Diagnostic) bool {
	said := []string{d.Message, d.Help}
	for _, r := range d.Related {
		said = append(said, r.Message)
	}
	unsaid := func(words string) bool { return !strings.Contains(strings.Join(said, "\n"), words) }
	return d.Kind == w.kind && (d.Line == 0 || d.File == w.file && d.Line == w.line) && !slices.ContainsFunc(w.words, unsaid)
}

// Judge lists the ways in which a report is not what the case expects.
func (c *Case) Judge(report sim.Report) []string {
	problems := c.judgeDiagnostics(report.Diagnostics)
	if status := c.wantedStatus(report); report.Status != status {
		problems = append(problems, fmt.Sprintf("the status is %s, want %s", report.Status, status))
	} else if status == sim.StatusFinished && report.ExitCode != c.exit {
		problems = append(problems, fmt.Sprintf("the exit code is %d, want %d", report.ExitCode, c.exit))
	}
	compare := func(stream sim.Stream, got, want string) {
		if difference := Difference(strings.TrimRight(got, "\n"), strings.TrimRight(want, "\n")); difference != "" {
			problems = append(problems, fmt.Sprintf("%s %s", stream, difference))
		}
	}
	compare(sim.Stdout, report.Stdout, c.stdout)
	if c.stderr != nil {
		compare(sim.Stderr, report.Stderr, *c.stderr)
	}
	return problems
}

// judgeDiagnostics lists the diagnostics that are missing or unexpected.
func (c *Case) judgeDiagnostics(diagnostics []diag.Diagnostic) (problems []string) {
	unclaimed := slices.Clone(diagnostics)
	for _, w := range c.wants {
		if i := slices.IndexFunc(unclaimed, w.metBy); i >= 0 {
			unclaimed = slices.Delete(unclaimed, i, i+1)
		} else {
			problems = append(problems, fmt.Sprintf("%s:%d: missing %s %q", w.file, w.line, w.kind, w.words))
		}
	}
	for _, d := range unclaimed {
		if d.Severity != diag.Note && d.Kind != diag.Leak {
			problems = append(problems, fmt.Sprintf("%s:%d: unexpected %s", d.File, d.Line, d.Kind))
		}
	}
	return problems
}

// wantedStatus follows from the kind of error, unless the case states it. What
// is unsupported or past a limit may be found before the run or during it.
func (c *Case) wantedStatus(report sim.Report) sim.Status {
	if c.status != "" {
		return c.status
	}
	for _, d := range report.Diagnostics {
		switch {
		case d.Severity != diag.Error:
		case d.Kind == diag.Compile:
			return sim.StatusCompileError
		case d.Kind == diag.Unsupported && report.Status != sim.StatusFinished,
			d.Kind == diag.Limit && report.Status == sim.StatusCompileError:
			return report.Status
		case d.Kind == diag.Limit:
			return sim.StatusLimit
		}
	}
	return sim.StatusFinished
}

// Difference describes the first line at which two outputs differ, or is empty.
func Difference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	show := func(lines []string, i int) string {
		if i >= len(lines) {
			return "(no such line)"
		}
		return strconv.Quote(lines[i])
	}
	for i := range max(len(gotLines), len(wantLines)) {
		if g, w := show(gotLines, i), show(wantLines, i); g != w {
			return fmt.Sprintf("differs at line %d:\n   got %s\n  want %s", i+1, g, w)
		}
	}
	return ""
}
