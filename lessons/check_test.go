package lessons_test

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/sim"
)

const emptyMain = "int main() { return 0; }\n"

func mainFile(text string) []sim.File { return []sim.File{{Name: "main.cu", Text: text}} }

// judged grades by a rubric that has been through JSON, as a worker's has.
func judged(t *testing.T, rubric judge.Rubric, answer []sim.File, seed uint64) grade.Result {
	t.Helper()
	var sent judge.Rubric
	if err := json.Unmarshal([]byte(asJSON(t, rubric)), &sent); err != nil {
		t.Fatal(err)
	}
	result, err := sent.Grade(t.Context(), answer, seed)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantMessage(t *testing.T, result grade.Result, says string) {
	t.Helper()
	var messages []string
	for _, verdict := range result.Criteria {
		messages = append(messages, verdict.Message)
	}
	if result.Passed != (says == "") || !strings.Contains(strings.Join(messages, " "), says) {
		t.Errorf("got %q, want %q", messages, says)
	}
}

func TestAFailureSaysWhy(t *testing.T) {
	const right = "int twice(int n) { return n + n; }\n"
	rubric := load(t, sample(nil)).Rubric
	for _, c := range []struct{ name, answer, outcomes, says string }{
		{"right", right + emptyMain, "passed passed passed", ""},
		{"with the harness's names", "int input, given;\nvoid check() {}\n#define CHECK(x)\n" + right + emptyMain, "passed passed passed", ""},
		{"wrong", "int twice(int n) { return 7; }\n" + emptyMain, "failed passed skipped",
			"Tried with the number 21. twice should be 42, but is 7. Try again."},
		{"empty", "", "failed skipped skipped", "main"},
		{"compile error", right + "int main() { return x; }", "failed skipped skipped", "The program does not compile. Line 2: "},
		{"with a doubt", "int twice(int n) { return n ^ 2; }\n" + emptyMain, "failed passed skipped",
			"but is 23. The compiler also points to line 1: ^ is not a power"},
		{"with a doubt that is not run", "int twice(int n) { return 7; }\nint main(int n, char **) { n = n ^ 2; return 0 * n; }",
			"failed passed skipped", "but is 7. Try again."},
		{"with help", "int twice(int n) { return n ** 2; }\n" + emptyMain, "failed skipped skipped", " Help: "},
		{"renamed", "int doubled(int n) { return n + n; }\n" + emptyMain, "failed passed skipped", "Keep the names"},
		{"exit code", right + "int main() { return 3; }", "passed failed skipped", "ended with code 3"},
		{"endless", "int twice(int n) {\nfor (;;) n++; }\n" + emptyMain, "failed passed skipped", "Line 2: "},
		{"right by luck", "int twice(int n) {\nint a[2] = {}, i = n / 10;\nreturn 2 * n + 0 * a[i]; }\n" + emptyMain,
			"failed passed skipped", "Line 3: "},
		{"leaves early", "#include <stdlib.h>\nint twice(int n) { exit(0); }\n" + emptyMain, "failed passed skipped", "ended before Check could look"},
		{"includes the solution", "#include \"solution.cu\"\n", "failed skipped skipped", "solution.cu"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := judged(t, rubric, mainFile(c.answer), 1)
			var outcomes []string
			for _, verdict := range result.Criteria {
				outcomes = append(outcomes, string(verdict.Outcome))
			}
			if got := strings.Join(outcomes, " "); got != c.outcomes || result.Points != float64(strings.Count(got, "passed")) || result.OutOf != 3 {
				t.Errorf("got %s and %g of %g points, want %s", got, result.Points, result.OutOf, c.outcomes)
			}
			wantMessage(t, result, c.says)
		})
	}
}

func TestARequirementCannotBeSteppedRound(t *testing.T) {
	rubric := load(t, sample(map[string]string{
		"check.cu": "#include \"check.h\"\nHARNESS(int n) { require(twice(n) == 2 * n, \"%d is not doubled\", n); }\n",
	})).Rubric
	for answer, says := range map[string]string{
		"int twice(int n) { return n + n; }":                   "",
		"#define require(...)\nint twice(int n) { return n; }": "21 is not doubled.",
		"#include <stdlib.h>\nint twice(int n) { exit(0); }":   "ended before Check had finished",
	} {
		wantMessage(t, judged(t, rubric, mainFile(answer+"\n"+emptyMain), 1), says)
	}
}

func TestASingleOutputIsNamedAndStartsAsRubbish(t *testing.T) {
	program := func(body string) string { return "__global__ void k(int *sum) { " + body + " }\n" + emptyMain }
	rubric := load(t, sample(map[string]string{
		"solution.cu": program("*sum = 14;"),
		"check.cu":    "#include \"check.h\"\nHARNESS(int n) { k<<<1, 1>>>(output<int>(\"sum\", single)); }\n",
	})).Rubric
	wantMessage(t, judged(t, rubric, mainFile(program("*sum += 14;")), 1), "sum should be 14, but is 2071690121: it started as rubbish")
}

func TestAKernelIsHeldToValuesSchedulesAndCounts(t *testing.T) {
	kernel := func(body string) string {
		return "__device__ int turn;\n__global__ void halve(const float *a, float *c, int n) {\nint i = blockIdx.x * 32 + threadIdx.x;\n" + body + "\n}\n" + emptyMain
	}
	const right = "if (i < n) c[i] = a[i] / 2;"
	rubric := load(t, sample(map[string]string{
		"solution.cu": kernel(right),
		"check.cu": `#include "check.h"
HARNESS(int rows) {
	float *a = input<float>("a", {rows, 32}, 1, 9), *c = output<float>("c", {rows, 32});
	halve<<<rows, 32>>>(a, c, rows * 32);
}`,
		"check.yaml": `
- title: Doubles
  harness: check.cu
  cases: [8..9 rows]
  demands:
    - {count: global_load_sectors / global_load_requests("halve"), called: sectors a request, at_most: 4}
    - {count: steps, called: steps, at_least: rows, at_most: 3 * reference.steps}
    - {count: uploads + downloads, called: copies, at_most: 0}`,
	})).Rubric
	for body, says := range map[string]string{
		"c[i] = a[i] * 0.50001f;":                                        "",
		"c[i] = a[i] * 0.501f;":                                          "c[0] (row 0, column 0) should be",
		"if (i != 33) c[i] = a[i] / 2;":                                  "but still holds the rubbish that it started with.",
		"c[i] = a[i] / 2 + (i == 33) * 0.f / 0.f;":                       "but is NaN",
		"int j = threadIdx.x * gridDim.x + blockIdx.x; c[j] = a[j] / 2;": "Sectors a request: 32, and the most allowed is 4.",
		"for (int j = 0; j < 9; j++) c[i] = a[i] / 2;":                   "Steps: ",
		"__shared__ int s; if (i % 32 == 0) s = atomicAdd(&turn, 1); __syncthreads(); c[s * 32 + i % 32] = a[i] / 2;": "in another order",
	} {
		wantMessage(t, judged(t, rubric, mainFile(kernel(body)), 1), says)
	}
}

func TestAFailureCanBeRunAgain(t *testing.T) {
	lesson := builtin(t).Lesson("vector-add")
	answer := mainFile(strings.Replace(lesson.Solution[0].Text, "a[i] + b[i]", "a[i] + b[i] + (i == 6)", 1))
	result := judged(t, lesson.Rubric, answer, 1)
	if !reflect.DeepEqual(result, judged(t, lesson.Rubric, answer, 1)) || reflect.DeepEqual(result.Criteria, judged(t, lesson.Rubric, answer, 2).Criteria) {
		t.Errorf("the result should follow the seed: %+v", result)
	}
	failure := result.Criteria[0]
	if w := failure.Run.Writer; !strings.Contains(failure.Message, "Thread 2 of block 1 wrote it, on line 6.") || w.Block != 1 || w.Thread.Thread != 2 || w.Step != 2 {
		t.Errorf("got %s and %+v", failure.Message, w)
	}
	printed := sim.Run(t.Context(), failure.Run.Program, sim.Options{Seed: failure.Run.Seed}).Stdout
	var rows []string
	for _, row := range failure.Rows {
		rows = append(rows, string(row.Role)+" "+row.Name)
		if shown := strings.Contains(printed, strings.Join(row.Values, " ")); shown == (row.Role == grade.Expected) || *row.Marked != 6 {
			t.Errorf("the row %+v does not agree with the run:\n%s", row, printed)
		}
	}
	if got := strings.Join(rows, ", "); got != "given a, given b, expected c, got c" {
		t.Errorf("got the rows %s", got)
	}
}

func TestTheWriterIsFollowedThroughACopy(t *testing.T) {
	program := func(value string) string {
		return "__global__ void k(int *d) {\nd[threadIdx.x] = " + value + "; }\n" +
			"void fill(int *h) { int *d; cudaMalloc(&d, 160); k<<<1, 40>>>(d); cudaMemcpy(h, d, 160, cudaMemcpyDeviceToHost); cudaFree(d); }\n" + emptyMain
	}
	rubric := load(t, sample(map[string]string{
		"solution.cu": program("1"),
		"check.cu":    "#include \"check.h\"\nHARNESS(int n) { arrays_are(on_host); fill(output<int>(\"h\", 40)); }\n",
	})).Rubric
	wantMessage(t, judged(t, rubric, mainFile(program("threadIdx.x != 35")), 1), "h[35] should be 1, but is 0. Thread 35 wrote it, on line 2.")
}

func TestAWholeProgramIsJudgedOnItsOutput(t *testing.T) {
	const main = `#include <stdio.h>
#include <stdlib.h>
float third(float x);
int main(int argc, char **argv) {
	float x = argc > 1 ? atoi(argv[1]) % 1000 : 0;
	if (argc == 1) fscanf(fopen("in.txt", "r"), "%f", &x);
	printf("Time: %ld\nthird = %f\n", (long)clock(), third(x));
	fprintf(fopen("out.txt", "w"), "%f\n", third(2 * x));
}`
	third := func(body string) []sim.File {
		return []sim.File{{Name: "third.cu", Text: "#include <stdio.h>\nfloat third(float x) { " + body + " }"}}
	}
	rubric := load(t, sample(map[string]string{
		"start/third.cu": third("return 0;")[0].Text, "solution/third.cu": third("return x / 3;")[0].Text, "locked/main.cu": main,
		"data/ten.txt": "10", "data/printed.txt": "third = 3.333", "data/written.txt": "6.667",
		"check.yaml": `
- title: Doubles
  tolerance: 1e-3
  ignore: ^Time
  runs:
    - {name: ten, files: [data/ten.txt as in.txt], output: data/printed.txt, writes: [out.txt like data/written.txt]}
    - {name: any number, args: [$SEED]}`,
	})).Rubric
	for body, says := range map[string]string{
		"return x * 0.3333f;":              "",
		"return x * 0.33f;":                "Tried with ten. Expected “third = 3.333” but got “third = 3.300000”.",
		"return 3.333f;":                   "In out.txt: Expected “6.667”",
		"return x == 10 ? 3.333f : 6.667;": "Tried with any number.",
		`puts("hi"); return x / 3;`:        "but got “hi”",
	} {
		wantMessage(t, judged(t, rubric, third(body), 1), says)
	}
	unlocked := append(third("return 0;"), sim.File{Name: "./main.cu", Text: "#include <stdio.h>\nint main() { puts(\"third = 3.333\"); }"})
	wantMessage(t, judged(t, rubric, unlocked, 1), "but got “third = 0.000000”")
}

func TestARunThatOnlyWritesMayPrintAnything(t *testing.T) {
	program := func(whileWriting, otherwise string) string {
		return `#include <stdio.h>
int main(int argc, char **argv) { if (argc > 1) fputs("1", fopen("out.txt", "w")); puts(argc > 1 ? "` + whileWriting + `" : "` + otherwise + `"); }`
	}
	rubric := load(t, sample(map[string]string{
		"solution.cu": program("saved", "usage"),
		"check.yaml":  "- title: Doubles\n  runs: [{name: a file, args: [a], writes: [out.txt]}, {name: no file}]",
	})).Rubric
	wantMessage(t, judged(t, rubric, mainFile(program("done", "usage")), 1), "")
	wantMessage(t, judged(t, rubric, mainFile(program("saved", "help")), 1), "Tried with no file. Expected “usage”")
}

func TestHiddenCriteriaCountButTellNothing(t *testing.T) {
	lesson := load(t, sample(map[string]string{
		"lesson.md":   "---\ntitle: t\nsummary: s\nsolution: withheld\n---\n" + task,
		"solution.cu": "int twice(int secret) { return 2 * secret; }\n" + emptyMain,
		"hidden.cu":   "#include \"check.h\"\nHARNESS(int secret) { result(\"secret\", twice(secret)); }\n",
		"check.yaml": "- {title: Large, harness: hidden.cu, cases: [the secret 777], hidden: true, points: 2.5}\n" +
			"- {title: Doubles, harness: check.cu, cases: [the number 1..99]}",
	}))
	answer := mainFile("int twice(int n) { return n < 100 ? 2 * n : 0; }\n" + emptyMain)
	result := judged(t, lesson.Rubric, answer, 1)
	if wantMessage(t, result, "secret should be 1554"); result.Points != 1 || result.OutOf != 3.5 {
		t.Errorf("got %g of %g points", result.Points, result.OutOf)
	}
	wrong := judged(t, lesson.Rubric, lesson.Starter, 1)
	public := judged(t, lesson.Rubric.Public(), lesson.Starter, 1)
	if !reflect.DeepEqual(public.Criteria, wrong.Criteria[1:]) {
		t.Errorf("leaving out hidden criteria changed the others: %+v, %+v", public, wrong)
	}
	for _, sent := range []any{result.ForLearner(), wrong.ForLearner(), public, lesson.Solution, lesson.Rubric.Public().Criteria} {
		if text := asJSON(t, sent); strings.Contains(text, "secret") {
			t.Errorf("a learner would get %s", text)
		}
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

func TestGradingNeedsNoMarkdown(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./grade").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"goldmark", "chroma", "yaml", "html/template", "net/http"} {
		if strings.Contains(string(imports), heavy) {
			t.Errorf("package grade imports %s", heavy)
		}
	}
}
