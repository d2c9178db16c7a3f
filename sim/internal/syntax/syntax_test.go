package syntax_test

import (
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/preprocess"
	"github.com/warpglass/warpglass/sim/internal/simtest"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
)

func TestMistakes(t *testing.T) { simtest.Files(t, "testdata/*.txt") }

// Traces and findings quote spans, so each must hold its whole expression.
func TestSpansCoverExpressions(t *testing.T) {
	for _, text := range []string{
		"a % 32 < 8", "a = b + 1", "a += 2", "a ? b : c", "a, b", "(int)a", "(a + b)", "-a", "a++", "&a[1]", "a->b.c",
		"f(a, b)", "k<<<1, 2>>>(a)", "sizeof(int)", "new int[a]", "a >> 1", "static_cast<int>(a)", "float(a)",
	} {
		tokens, _ := preprocess.Run(source.NewFile("main.cu", "void f() { "+text+"; }", false), preprocess.Config{})
		decls, mistake := syntax.Parse(tokens)
		if mistake != nil {
			t.Fatalf("%s: %s", text, mistake.Message)
		}
		stmt, ok := decls[0].(*syntax.SimpleDecl).Items[0].Body.Stmts[0].(*syntax.ExprStmt)
		if ok == (text == "float(a)") { // which declares a, as C++ has it
			t.Errorf("%s: read as an expression: %v", text, ok)
		} else if ok && stmt.X.Where().Text() != text {
			t.Errorf("%s has the span %q", text, stmt.X.Where().Text())
		}
	}
}

func TestEachRankOfANewArrayCountsAsALevel(t *testing.T) {
	text := "void *p = new int" + strings.Repeat("[1]", syntax.MaxDepth+1) + ";"
	tokens, _ := preprocess.Run(source.NewFile("main.cu", text, false), preprocess.Config{})
	if _, mistake := syntax.Parse(tokens); mistake == nil || mistake.Kind != diag.Limit {
		t.Errorf("got %v, want a limit", mistake)
	}
}
