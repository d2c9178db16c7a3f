package tracer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/internal/simtest"
	"github.com/warpglass/warpglass/sim/trace"
)

func TestSeek(t *testing.T) {
	compiled := sim.Compile(t.Context(), simtest.Main(`__device__ float half(int n) {
	return n / 2.0f;
}
__global__ void k(int base) {
	int i = base + blockIdx.x * 64 + threadIdx.x;
	float x = half(i);
	__syncthreads();
	for (int j = 0; j < 3; j++)
		x += j;
}
int main() { k<<<100, 64>>>(0); k<<<100, 64>>>(10000); }`))
	on := func(line int, condition string) []trace.Breakpoint {
		return []trace.Breakpoint{{File: "main.cu", Line: line, Condition: condition}}
	}
	// Each warp takes 5 steps to the barrier, and 12 after it.
	zero, thread, late := 0, 33, trace.Position{Launch: 1, Block: 90, Step: 3}
	for _, c := range []struct {
		seek trace.Seek
		want string
	}{
		{trace.Seek{Thread: &thread}, "0 0 5 33"},
		{trace.Seek{From: trace.Position{Step: 6}, Thread: &thread, Depth: &zero}, "0 0 8 33"},
		{trace.Seek{From: trace.Position{Step: 8}, Thread: &thread, Depth: &zero, Back: true}, "0 0 6 33"},
		{trace.Seek{Barrier: true}, "0 0 9 32"},
		{trace.Seek{From: trace.Position{Step: 9}, Barrier: true}, "nothing"},
		{trace.Seek{Breakpoints: on(2, "")}, "0 0 2 0"},
		{trace.Seek{Breakpoints: on(5, "i == 10100"), Anywhere: true}, "1 1 5 36"},
		{trace.Seek{Breakpoints: on(9, "blockIdx.x == 99 && j == 2 && (threadIdx.x & 7) == 7"), Anywhere: true}, "0 99 18 7"},
		{trace.Seek{Breakpoints: on(7, "x > 1e2 && !(i % 2) && -x == -101.0f"), Anywhere: true}, "0 3 4 10"},
		{trace.Seek{Breakpoints: on(7, "1 + 2 * 3 << 1 == i | 0")}, "0 0 4 14"},
		{trace.Seek{From: late, Back: true, Anywhere: true, Breakpoints: on(9, "")}, "1 89 30 32"},
		{trace.Seek{From: late, Back: true, Anywhere: true, Breakpoints: on(6, "i < 70")}, "0 1 1 0"},
		{trace.Seek{Breakpoints: on(6, "i < 0"), Anywhere: true}, "nothing"},
		{trace.Seek{Breakpoints: on(2, "i == 3")}, "names i, which is no variable"},
		{trace.Seek{Breakpoints: on(7, `i == '\n' + '1' - '0'`)}, "0 0 4 11"},
		{trace.Seek{Breakpoints: on(7, "x % 2 == 0")}, "operator for integers"},
		{trace.Seek{Breakpoints: on(7, "1 / base == 0")}, "divides by zero"},
		{trace.Seek{Breakpoints: on(6, "i = 3")}, "compare with =="},
		{trace.Seek{Breakpoints: on(6, "(i +")}, "ends too soon"},
		{trace.Seek{Breakpoints: on(6, "a[i]")}, "cannot read an array"},
	} {
		stop := compiled.Seek(t.Context(), sim.Input{}, sim.Options{}, c.seek)
		got := "nothing " + stop.Problem
		if at := stop.At; at != nil {
			got = fmt.Sprint(at.Launch, at.Block, at.Step, stop.Thread)
		}
		if strings.TrimSpace(got) != c.want && (stop.Problem == "" || c.want == "nothing" || !strings.Contains(got, c.want)) {
			t.Errorf("%+v gives %s, want %s", c.seek, got, c.want)
		}
	}
	for seed := range uint64(3) {
		if stop := compiled.Seek(t.Context(), sim.Input{}, sim.Options{Seed: seed}, trace.Seek{Breakpoints: on(6, "i > 700"), Anywhere: true}); stop.At == nil || stop.At.Block != 10 {
			t.Errorf("with seed %d the nearest block is not found: %+v", seed, stop.At)
		}
	}
}

func TestASearchPassesOverOtherKernelsAndBlocks(t *testing.T) {
	program := simtest.Main(`__device__ void put(int *p) {
	*p = 1;
}
__global__ void idle(int *a) { a[1] = 0; }
__global__ void some(int *a, void (*f)(int *)) { if (blockIdx.x % 300 == 7) f(a); }
__device__ void (*pointer)(int *) = put;
int main() {
	int *a;
	void (*f)(int *);
	cudaMalloc(&a, 8), cudaMemcpyFromSymbol(&f, pointer, sizeof f);
	idle<<<500, 1>>>(a), some<<<500, 1>>>(a, f), idle<<<500, 1>>>(a);
}`)
	cell := &trace.Cell{Memory: record(t, program, sim.Options{}, trace.Window{Steps: 1}).Allocations[0].ID, Bytes: 4}
	compiled := sim.Compile(t.Context(), program)
	for _, goal := range []trace.Seek{{Write: cell}, {Breakpoints: []trace.Breakpoint{{File: "main.cu", Line: 2}}}} {
		for from, block := range map[int]int64{0: 7, 2: 307} {
			goal.Anywhere, goal.From.Launch, goal.Back = true, from, from > 0
			if at := compiled.Seek(t.Context(), sim.Input{}, sim.Options{}, goal).At; at == nil || *at != (trace.Position{Launch: 1, Block: block, Step: 2}) {
				t.Errorf("%+v ends at %+v, want block %d", goal, at, block)
			}
		}
	}
}
