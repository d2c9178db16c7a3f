package sim

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim/diag"
)

var mutants = flag.Int("mutants", 400, "how many damaged programs TestDamagedPrograms tries")

// samples are programs that between them use most of the language.
func samples(t testing.TB) (programs []string) {
	t.Helper()
	tables, _ := filepath.Glob("internal/sema/testdata/*.txt")
	cases, _ := filepath.Glob("testdata/corpus/run/c*.cu")
	for _, name := range slices.Concat(tables, cases) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, program := range regexp.MustCompile(`(?m)^== .*`).Split(string(text), -1) {
			if program, _, _ = strings.Cut(program, "\n-- "); strings.Contains(program, "main") {
				programs = append(programs, program)
			}
		}
	}
	return programs
}

// checkAnswer fails unless a source gets a verdict that a learner can act on.
func checkAnswer(t *testing.T, text string) {
	t.Helper()
	report := Run(t.Context(), Program{Sources: []File{{Name: "main.cu", Text: text}}},
		Options{Limits: Limits{Work: 200_000, MemoryBytes: 64 << 20, OutputBytes: 1 << 16}})
	if report.Status == StatusCompileError && len(report.Diagnostics) == 0 {
		t.Errorf("refused without a reason:\n%s", text)
	}
	for _, d := range report.Diagnostics {
		if d.Kind == diag.Internal || d.Kind == diag.Compile && (d.Line == 0 || d.File != "main.cu") {
			t.Errorf("%s at %s:%d: %s\n%s", d.Kind, d.File, d.Line, d.Message, text)
		}
	}
}

func TestDamagedPrograms(t *testing.T) {
	t.Parallel()
	programs, token := samples(t), regexp.MustCompile(`(?m)^#.*\n|//.*\n|"[^"\n]*"|\w+|\s+|.`)
	for seed := range *mutants {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		tokens := token.FindAllString(programs[r.IntN(len(programs))], -1)
		for range 1 + r.IntN(2) {
			at, other := r.IntN(len(tokens)), tokens[r.IntN(len(tokens))]
			// Mostly put like for like, so that the damage gets past the parser.
			for tries := r.IntN(40); tries > 0 && (isWord(other) != isWord(tokens[at]) || strings.TrimSpace(other) == ""); tries-- {
				at, other = r.IntN(len(tokens)), tokens[r.IntN(len(tokens))]
			}
			tokens[at] = []string{other, other, other, "", tokens[at] + " " + other}[r.IntN(5)]
		}
		checkAnswer(t, strings.Join(tokens, ""))
	}
}

var isWord = regexp.MustCompile(`^\w`).MatchString

func FuzzRun(f *testing.F) {
	for _, program := range samples(f)[:40] {
		f.Add(program)
	}
	f.Fuzz(checkAnswer)
}
