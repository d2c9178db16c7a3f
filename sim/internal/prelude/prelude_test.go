package prelude

import (
	"slices"
	"testing"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/preprocess"
	"github.com/warpglass/warpglass/sim/internal/sema"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/token"
)

func tokensOf(text string) []token.Token {
	tokens, _ := preprocess.Run(source.NewFile("main.cu", text, false), preprocess.Config{Prelude: include.Prelude, Bundled: include.Open})
	return tokens
}

func check(tokens []token.Token) []diag.Diagnostic {
	decls, mistake := syntax.Parse(tokens)
	if mistake != nil {
		return []diag.Diagnostic{*mistake}
	}
	_, errors := sema.Check([]sema.Unit{{File: tokens[len(tokens)-1].Span.File, Decls: decls}}, nil)
	return errors
}

const program = `
struct Counter { int n; ~Counter() { printf("%d\n", n); } } counter;
__global__ void k(float4 *v) { atomicAdd(&v->x, std::sqrt(threadIdx.x)); delete new int; }
int main() {
    float4 *v;
    cudaMalloc(&v, sizeof *v);
    k<<<1, 32>>>(v);
    return cudaDeviceSynchronize() != cudaSuccess;
}`

func TestTrimKeepsOnlyWhatIsReached(t *testing.T) {
	all := tokensOf(program)
	trimmed := Trim(all)
	if errors := check(trimmed); len(errors) > 0 {
		t.Fatal(errors)
	}
	if len(trimmed) > len(all)/8 {
		t.Errorf("%d of %d tokens are left", len(trimmed), len(all))
	}
	for _, name := range []string{"cudaFree", "cbrt", "double4", "cudaDevAttrWarpSize", "make_float4"} {
		if slices.ContainsFunc(trimmed, func(t token.Token) bool { return t.Text == name }) {
			t.Errorf("%s is left", name)
		}
	}
}

// A name brings all that its declarations need.
func TestEachNameStandsAlone(t *testing.T) {
	all, empty := whole(), tokensOf("int main() {}")
	for name := range all.byName {
		mention := token.Token{Kind: token.Word, Text: name}
		trimmed := Trim(append(slices.Clip(empty), mention))
		trimmed = trimmed[:len(trimmed)-1]
		if errors := check(trimmed); len(errors) > 0 {
			t.Errorf("%s: %v", name, errors)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	tokens := tokensOf(program)
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			check(tokens)
		}
	})
	b.Run("trimmed", func(b *testing.B) {
		for b.Loop() {
			check(Trim(tokens))
		}
	})
}

func TestMissingIncludes(t *testing.T) {
	for text, want := range map[string]int{
		`int main() { printf("a"); printf("b"); }`:                               1,
		`int main() { assert(puts("a")); }`:                                      2,
		"#include <cstdio>\n#include <cassert>\nint main() { assert(puts(0)); }": 0,
		`extern "C" int printf(const char *, ...); int main() { printf(""); }`:   0,
		`int main() {}`: 0,
	} {
		if notes := MissingIncludes(tokensOf(text)); len(notes) != want {
			t.Errorf("%s\ngot %v, want %d notes", text, notes, want)
		}
	}
}
