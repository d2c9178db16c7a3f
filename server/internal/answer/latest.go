package answer

import (
	"context"
	"reflect"

	"github.com/warpglass/warpglass/sim"
)

// compiledProgram is a program, less its input, and what it compiles to.
type compiledProgram struct {
	program  sim.Program
	compiled sim.Compiled
}

// compile is sim.Compile, but for the program that it was last given. Each window of
// steps and each question runs a program again, and compiling is often half of that.
func (w *Worker) compile(ctx context.Context, program sim.Program) sim.Compiled {
	program.Input = sim.Input{}
	if latest := w.latest.Load(); latest != nil && reflect.DeepEqual(program, latest.program) {
		return latest.compiled
	}
	w.Forget() // so that two are not held at once
	compiled := sim.Compile(ctx, program)
	if compiled.Status == sim.StatusFinished {
		w.latest.Store(&compiledProgram{program, compiled})
	}
	return compiled
}

// Forget frees the memory of the program that is kept. It may be called during a job.
func (w *Worker) Forget() { w.latest.Store(nil) }
