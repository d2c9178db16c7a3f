package board

import (
	"reflect"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/sim"
)

// edited is a lesson of the course, and its solution with one thing replaced.
func edited(tb testing.TB, name, old, mistake string) (*lessons.Lesson, []sim.File) {
	tb.Helper()
	course, err := lessons.Builtin()
	if err != nil {
		tb.Fatal(err)
	}
	lesson := course.Lesson(name)
	if !strings.Contains(lesson.Solution[0].Text, old) {
		tb.Fatalf("the solution of %s has no %q", name, old)
	}
	return lesson, []sim.File{{Name: "main.cu", Text: strings.Replace(lesson.Solution[0].Text, old, mistake, 1)}}
}

func TestMistakesThatNeedTheSameHelpShareACause(t *testing.T) {
	const partial = `__global__ void fill(int *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
		int main() { int *d, h[1000]; cudaMalloc(&d, sizeof h); fill<<<1000 / 256, 256>>>(d);
		cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost); cudaFree(d); if (h[999]) return 1; }`
	for _, c := range []struct {
		lesson, old, mistake, cause string
		figure                      *figure
	}{
		{"vector-add", "if (i < n)", "", "spare-threads", &figure{Shape: "threads", Threads: 64, Elements: 40}},
		{"vector-add", "&c, n * sizeof(int)", "&c, n", "elements-for-bytes", &figure{Shape: "index", Index: 10, Elements: 10}},
		{"vector-add", "= a[i]", "= a[i - 1]", "negative-index", &figure{Shape: "index", Index: -1, Elements: 40}},
		{"vector-add", "", partial, "too-few-threads", &figure{Shape: "threads", Threads: 768, Elements: 1000}},
		{"vector-add", "", "__global__ void k(int *a) { a[threadIdx.x] = 1; } int main() { int *d; cudaMalloc(&d, 160); k<<<1, 64>>>(d); }", "spare-threads", &figure{Shape: "threads", Threads: 64, Elements: 40}},
		{"vector-add", "", "__global__ void k() { __shared__ int s[32]; s[threadIdx.x] = 1; } int main() { k<<<1, 64>>>(); }",
			"spare-threads", &figure{Shape: "threads", Threads: 64, Elements: 32}},
		{"vector-add", "", "__global__ void k() { extern __shared__ int s[]; s[threadIdx.x] = 1; } int main() { k<<<1, 64, 64>>>(); }",
			"elements-for-bytes", &figure{Shape: "index", Index: 16, Elements: 16}},
		{"vector-add", "", "int main() { int *d, h[40] = {}; cudaMalloc(&d, 40); cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice); }", "elements-for-bytes", nil},
		{"vector-add", "", "#include <string.h>\nint main() { int *a = (int *)malloc(160); memset(a, 0, 40); if (a[20]) return 1; }", "elements-for-bytes", nil},
		{"vector-add", "return 0;", "return 0", "compile", nil},
		{"vector-add", "cudaFree(a);", "", "leak", nil},
		{"vector-add", "return 0;", "int unused; return 0;", "", nil},
		{"two-memories", ">>>(d_numbers)", ">>>(numbers)", "host-pointer-on-device", nil},
		{"races", "__syncthreads();", "", "race", &figure{Shape: "race", Cell: "s[31]", Space: "shared", Sides: []string{"thread 31 write", "thread 32 read"}}},
	} {
		t.Run(c.cause, func(t *testing.T) {
			_, files := edited(t, c.lesson, c.old, c.mistake)
			if c.old == "" {
				files[0].Text = c.mistake
			}
			d := diagnoseRun(sim.Run(t.Context(), sim.Program{Sources: files}, sim.Options{Limits: sim.ServerLimits()}).Diagnostics, files)
			if d == nil && c.cause == "" {
				return
			}
			if d == nil || d.Cause != c.cause || d.Title == c.cause || !reflect.DeepEqual(d.Figure, c.figure) || d.Source == "" || !strings.Contains(files[0].Text, d.Source) {
				t.Errorf("got %s", encode(d))
			}
		})
	}
}

func TestACheckGivesItsFindingOrElseItsCriterion(t *testing.T) {
	for old, want := range map[string]string{
		"if (i < n)":                 `"cause":"spare-threads"`,
		"blockIdx.x * blockDim.x + ": `"shape":"values"`,
		" + threads - 1":             `"title":"Fails “There are enough blocks”"`,
		"":                           "null",
	} {
		lesson, files := edited(t, "vector-add", old, "")
		result, err := lesson.Rubric.Public().Grade(t.Context(), files, 1)
		if got := string(encode(diagnoseCheck(result, files))); err != nil || !strings.Contains(got, want) {
			t.Errorf("without %q: got %s, %v; want %s", old, got, err, want)
		}
	}
}

func TestAProjectedProgramNamesNobody(t *testing.T) {
	files := []sim.File{{Text: `#include "sum.h" // by ZOË Sum (z.sum@school.example)
/* zoë, id A123 */ int sum = '"'; int Sum; // summary
int main() { printf("%dSum\nZoë", sum); }`}}
	maskerOf(store.Member{Name: "Zoë Sum", StudentID: "a123", Email: "z.sum@school.example"}).program(files)
	const want = `#include "sum.h" // by xxx xxx (xxxxxxxxxxxxxxxxxxxx)
/* xxx, id xxxx */ int sum = '"'; int Sum; // summary
int main() { printf("%dxxx\nxxx", sum); }`
	if files[0].Text != want {
		t.Errorf("got\n%s", files[0].Text)
	}
}
