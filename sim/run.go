// Package sim runs whole CUDA C++ programs, host code included, with no GPU.
// Sources and options go in; a report and, on request, a trace come out. The
// same program, input and seed always give the same results. It touches no
// file, network or clock.
package sim

import "context"

// Run compiles and runs a program. Cancelling ctx stops it and keeps the output so far.
func Run(ctx context.Context, program Program, options Options) Report {
	return Report{Status: StatusCompileError, ExitCode: 1}
}
