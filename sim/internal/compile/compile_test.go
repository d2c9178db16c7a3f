package compile

import (
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/cudart"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/preprocess"
	"github.com/warpglass/warpglass/sim/internal/sema"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
)

// compiled gives the code of a program's function f.
func compiled(t *testing.T, text string, variant bytecode.Variant) *bytecode.Func {
	t.Helper()
	file := source.NewFile("main.cu", text+"\nint main() { void *volatile keep = (void *)f; }", false)
	tokens, problems := preprocess.Run(file, preprocess.Config{Prelude: include.Prelude, Bundled: include.Open, Lacked: include.LackedHeader})
	decls, mistake := syntax.Parse(tokens)
	if len(problems) > 0 || mistake != nil {
		t.Fatal(problems, mistake)
	}
	checked, problems := sema.Check([]sema.Unit{{File: file, Decls: decls}}, nil)
	if checked == nil {
		t.Fatal(problems)
	}
	program := Link(checked, cudart.New([]string{"test"}, strings.NewReader("")))
	return program.Compile(slices.IndexFunc(program.Funcs, func(fn *ir.Func) bool { return fn.Name == "f" }), variant)
}

// operations lists those of a function, or only those in its innermost loop.
func operations(f *bytecode.Func, inLoop bool) string {
	var names []string
	for i, line := range strings.Split(strings.TrimSpace(f.String()), "\n") {
		if in := f.Code[i]; !inLoop || in.Site.Loop != nil && in.Op != bytecode.EnterLoop {
			names = append(names, strings.Fields(line)[2])
		}
	}
	return strings.Join(names, " ")
}
