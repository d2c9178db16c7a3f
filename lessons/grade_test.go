package lessons_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/lessons"
)

func builtin(tb testing.TB) lessons.Course {
	tb.Helper()
	course, err := lessons.Builtin()
	if err != nil {
		tb.Fatal(err)
	}
	return course
}

// Each lesson's answers.yaml holds the cases. No verdict may rest on a lucky seed.
func TestTheBuiltinCourse(t *testing.T) {
	for _, lesson := range builtin(t) {
		for seed := range uint64(2) {
			t.Run(fmt.Sprintf("%s/seed=%d", lesson.Name, seed), func(t *testing.T) {
				t.Parallel()
				if err := lesson.Verify(t.Context(), seed); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestTheSeedPicksTheInputs(t *testing.T) {
	lesson := builtin(t).Find("reduction")
	grade := func(seed uint64) lessons.Result {
		result, err := lesson.Rubric.Grade(t.Context(), lesson.Starter, seed)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	if first := grade(1); !reflect.DeepEqual(first, grade(1)) || reflect.DeepEqual(first, grade(2)) {
		t.Errorf("the result should follow the seed: %+v", first)
	}
}

func TestAFailureSaysWhy(t *testing.T) {
	const (
		right = "int twice(int n) { return n + n; }\n"
		main  = "int main() { return 0; }\n"
	)
	rubric := load(t, sample(nil)).Rubric
	for _, c := range []struct{ name, answer, outcomes, says string }{
		{"right", right + main, "passed passed passed", ""},
		{"wrong", "int twice(int n) { return 7; }\n" + main, "failed passed skipped",
			"Tried with the number 21. Expected “42” but got “7”. Try again."},
		{"empty", "", "failed skipped skipped", "main"},
		{"compile error", right + "int main() { return x; }", "failed skipped skipped", "Line 2: "},
		{"with help", "int twice(int n) { return n ** 2; }\n" + main, "failed skipped skipped", " Help: "},
		{"renamed", "int doubled(int n) { return n + n; }\n" + main, "failed passed skipped", "Keep the names"},
		{"exit code", right + "int main() { return 3; }", "passed failed skipped", "ended with code 3"},
		{"endless", "int twice(int n) {\nfor (;;) n++; }\n" + main, "failed passed skipped", "Line 2: "},
		{"right by luck", "int twice(int n) {\nint a[2] = {}, i = n / 10;\nreturn 2 * n + 0 * a[i]; }\n" + main,
			"failed passed skipped", "Line 3: "},
		{"leaves early", "#include <stdlib.h>\nint twice(int n) { exit(0); }\n" + main, "failed passed skipped", "never printed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := rubric.Grade(t.Context(), c.answer, 1)
			if err != nil {
				t.Fatal(err)
			}
			var outcomes, messages []string
			for _, verdict := range result.Criteria {
				outcomes, messages = append(outcomes, string(verdict.Outcome)), append(messages, verdict.Message)
			}
			if strings.Join(outcomes, " ") != c.outcomes || result.Passed != (c.says == "") ||
				!strings.Contains(strings.Join(messages, " "), c.says) {
				t.Errorf("got %+v, want %s, saying %q", result, c.outcomes, c.says)
			}
		})
	}
}

func TestACancelledCheckHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	lesson := load(t, sample(nil))
	if _, err := lesson.Rubric.Grade(ctx, lesson.Solution, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestVerifyFindsAFaultyLesson(t *testing.T) {
	const starter = "- {name: the starter, fails: Doubles}\n"
	for _, c := range []struct{ file, text, want string }{
		{"start.cu", "int main() { return 1; }", "start.cu does not run cleanly"},
		{"start.cu", "int twice(int n) { return n + n; }\nint main() {}", `"the starter" does not fail "Doubles"`},
		{"solution.cu", "int main() {}", `the solution fails "Doubles"`},
		{"answers.yaml", "- {name: a, replace: 2 * n, with: n + n}", "must say how the starter fails"},
		{"answers.yaml", "- {name: a, fails: Doubles, says: banana}", `"a" fails without saying "banana"`},
		{"answers.yaml", starter + "- {name: b, replace: 2 * n, with: 3 * n}", `"b" fails "Doubles"`},
		{"answers.yaml", "- {name: a, fails: Still runs}", `"a" fails an earlier criterion`},
		{"answers.yaml", starter + "- {name: b, replace: 2 * n, with: 2n, fails: Doubles}", `"b" does not compile`},
	} {
		wantError(t, load(t, sample(map[string]string{c.file: c.text})).Verify(t.Context(), 1), c.want)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, lesson := range builtin(b) {
		b.Run(lesson.Name, func(b *testing.B) {
			for b.Loop() {
				if result, err := lesson.Rubric.Grade(b.Context(), lesson.Solution, 1); err != nil || !result.Passed {
					b.Fatal(result, err)
				}
			}
		})
	}
}
