package sema

import (
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// inDeviceCode reports whether the function being checked is compiled for the
// GPU. For one that both sides run, the answer takes a reading for each.
func (c *checker) inDeviceCode() bool {
	f := c.body.function
	if f == nil || !f.onDevice() || !f.onHost() {
		return f != nil && f.onDevice()
	}
	c.sidesDiffer = true
	return c.reading == devicePass
}

// describe names the function of the learner's that a visit belongs to.
func (r *reached) describe() string {
	switch {
	case r.user == nil:
		return "the first value of a global"
	case r.user.isKernel():
		return "the kernel " + r.user.name()
	default:
		return r.user.name()
	}
}

func (l *linker) checkCall(r *reached, call *ir.Call) {
	if call.Func == wideFunc && r.device && wide.UsesLongDouble(call.Args[0].(*ir.Const).Bits) && l.judges(true) {
		panic(l.unsupported(r.blame(call.Span), "long double on the GPU, except in local variables").
			help("use double, which is what nvcc makes of it there"))
	}
	f := l.callee(call)
	if f == nil || f.implicit || !l.judges(r.device) {
		return
	}
	relaxed := l.units[0].RelaxedConstexpr
	if r.device && !relaxed && r.mixesNumbers(f, call) {
		panic(l.mixedMaths(r, f, call))
	}
	if r.device && f.onDevice() || !r.device && f.onHost() || relaxed && f.declaredConstexpr() {
		return
	}
	span := r.blame(call.Span)
	m := l.wrongSide(r, f, span)
	if f.span.File == supportFile {
		m = l.errorf(span, "exceptions and dynamic_cast work only on the CPU, but %s uses them on the GPU", r.describe()).
			help("a kernel reports trouble with assert, printf, or a flag in device memory")
	}
	panic(m)
}

func (l *linker) checkGlobal(r *reached, ref *ir.GlobalRef) {
	g, span := ref.Global.For(r.device), r.blame(ref.Span)
	switch {
	case !l.judges(r.device):
	case r.device && g.Space == ir.Host:
		panic(l.hostVariable(r, g, span))
	case !r.device && (g.Space == ir.Shared || g.Space == ir.DynamicShared):
		panic(l.errorf(span, "'%s' is __shared__, so it exists only while a block runs on the GPU", g.Name).see(g.Span, "declared here"))
	}
}

// checkSide judges threadIdx and its kin.
func (l *linker) checkSide(r *reached, x ir.Expr) {
	if !r.device && l.judges(false) {
		panic(l.noThreadsHere(r, r.blame(x.Where())))
	}
}

func (l *linker) checkSharedBytes(kernel *reached) {
	var all []*ir.Global
	seen := map[any]bool{}
	for stack := []*reached{kernel}; len(stack) > 0; {
		r := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[r] {
			continue
		}
		seen[r], stack = true, append(stack, r.callees...)
		for _, g := range r.shared {
			if !seen[g] {
				seen[g], all = true, append(all, g)
			}
		}
	}
	if bytes, largest := totalBytes(all); bytes > device.SharedPerBlock {
		panic(l.errorf(largest.Span, "%s declares %d bytes of __shared__ memory, but the limit is %d", kernel.fn.Name, bytes, device.SharedPerBlock).
			help("make '%s' smaller; more than 48 KiB takes extern __shared__ and cudaFuncSetAttribute", largest.Name))
	}
}

func (l *linker) checkConstantBytes() {
	if bytes, largest := totalBytes(l.constants); bytes > device.ConstantBytes {
		panic(l.errorf(largest.Span, "the program declares %d bytes of __constant__ memory, but the limit is %d", bytes, device.ConstantBytes).
			help("make '%s' smaller, or __device__", largest.Name))
	}
}

func totalBytes(globals []*ir.Global) (bytes int64, largest *ir.Global) {
	for _, g := range globals {
		if bytes = amount.RoundUp(bytes, g.Align) + g.Type.Size(); largest == nil || g.Type.Size() > largest.Type.Size() {
			largest = g
		}
	}
	return bytes, largest
}
