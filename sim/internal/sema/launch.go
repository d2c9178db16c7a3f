package sema

import (
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// maxParameterBytes is what CUDA allows for all the arguments of a kernel.
const maxParameterBytes = 32764

// launch is kernel<<<config>>>(args).
func (c *checker) launch(target operand, config, args []operand, span source.Span) operand {
	launch := &ir.Launch{Node: at(voidType, span)}
	var f *function
	if target.callee != nil {
		if f = c.choose(target.callee, args, span); !f.isKernel() {
			panic(c.notKernel(f, span))
		}
		launch.Kernel = c.functionOperand(f, target.span).x
	} else {
		launch.Kernel = c.functionPointer(target, args, span)
	}
	library := func(name string) *types.Type {
		t, ok := c.scope.root().own(name, onlyTypes).(*types.Type)
		if !ok {
			panic(c.errorf(span, "the program declares '%s' as something else, but a launch needs CUDA's type", name))
		}
		return t
	}
	for len(config) < 4 {
		config = append(config, operand{t: intType, x: integer(intType, 0, span), span: span, null: true})
	}
	launch.Grid = c.pass(config[0], library("dim3"), "the number of blocks")
	launch.Block = c.pass(config[1], library("dim3"), "the number of threads")
	launch.SharedBytes = c.pass(config[2], sizeType, "the size of shared memory")
	launch.Stream = c.pass(config[3], library("cudaStream_t"), "the stream")
	t := launch.Kernel.Type().Elem
	launch.Args = c.arguments(t, f, args, excerpt(target.span))
	var bytes int64
	for i, param := range t.Params {
		if cl := c.classOf(param); cl != nil && !cl.byBytes() { // the GPU gets its bytes all the same
			launch.Args[i] = deref(launch.Args[i], span)
		}
		bytes = amount.RoundUp(bytes, stored(param).Align()) + stored(param).Size()
	}
	if bytes > maxParameterBytes {
		panic(c.errorf(span, "the arguments of this kernel take %d bytes, but the limit is %d", bytes, maxParameterBytes).
			help("copy the data to device memory, and pass a pointer"))
	}
	return valueOf(launch)
}
