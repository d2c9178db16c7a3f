package sema

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file explains code that breaks a rule of host and device, and what each side has instead.

// otherSide is advice on the library's functions and classes. The first pattern that fits a name wins.
var otherSide = []struct{ names, advice string }{
	{`__sync(threads|warp).*|__threadfence.*`, "the CPU waits for the GPU with cudaDeviceSynchronize()"},
	{`atomic[A-Z].*`, "host code has one thread, so plain arithmetic such as += will do"},
	{`cuda.*Synchronize`, "the threads of a block wait for each other with __syncthreads(). Since CUDA 12 a kernel cannot wait for its " +
		"children: put what follows them in a kernel of its own, and launch that on cudaStreamTailLaunch"},
	{`cudaMem(cpy|set).*`, "a kernel reads and writes device memory directly, with a loop or with memcpy"},
	{`.*rand(om|48)?|std::.*(engine|distribution|random_device)`,
		"make the numbers on the CPU and copy them over, or write a small generator as a __device__ function"},
	{`exit|abort`, "a thread stops with return, and assert(false) stops the whole kernel"},
	{`f?puts|putchar|fprintf|fflush|std::c(out|err|log)`, `a kernel prints with printf, as in printf("thread %d\n", threadIdx.x)`},
	{`.*scanf|f?getc?(s|har)?|f(open|read)|std::cin`, "read the input on the CPU before the launch, and copy it to device memory"},
	{`str[a-z]+|memcmp|memmove`, "write a loop over the characters, as a __device__ function"},
	{`calloc|realloc`, "a kernel has only malloc, free and new"},
	{`time|gettimeofday|clock_gettime|std::chrono.*`, "time a kernel from the CPU with events, or inside it with clock64()"},
	{`std::(min|max)`, "use CUDA's own min and max, without std::"},
	{`std::swap`, "swap the two through a third variable"},
	{`std::numeric_limits`, "use FLT_MAX from <float.h>, INT_MAX or INFINITY"},
	{`std::(basic_)?string`, "text on the GPU is an array of char"},
	{`std::(vector|array|deque|list|.*map|.*set)`,
		"use a plain array; or copy the elements to device memory with cudaMemcpy, and pass that pointer and the length"},
	{`std::.*`, "little of the standard library runs on a GPU: write a loop instead"},
}

func adviceOn(name string) string {
	for _, a := range otherSide {
		if regexp.MustCompile(`^(?:` + a.names + `)$`).MatchString(name) {
			return a.advice
		}
	}
	return ""
}

var (
	stream      = regexp.MustCompile(`\bc(?:out|err|log|in)\b`)
	libraryName = regexp.MustCompile(`^[\w:]*\w`)
	// publicNames are those of the classes that our own helpers belong to.
	publicNames = strings.NewReplacer("basic_", "", "__no_limits", "numeric_limits", "__integer_limits", "numeric_limits",
		"__float_limits", "numeric_limits", "__mapping", "map", "__array_iterator", "vector")
)

// knownAs is what the learner calls a part of the library: a member function goes by its class.
func knownAs(f *function, use source.Span) string {
	if name := stream.FindString(use.Text()); name != "" && strings.HasPrefix(f.name(), "std::") {
		return "std::" + name
	}
	name := f.name()
	if f.owner != nil {
		name = f.owner.t.String()
	}
	name = include.PublicNames(name)
	return publicNames.Replace(cmp.Or(libraryName.FindString(name), name))
}

// wrongSide explains a call of a function that runs only on the other side.
func (l *linker) wrongSide(r *reached, f *function, span source.Span) *mistake {
	has, needs := "GPU", "CPU"
	if r.device {
		has, needs = needs, has
	}
	if !f.bundled() {
		caller := r.describe()
		if r.fn.Library && r.user != nil && !r.user.onDevice() && r.device { // a library's kernel, as in Thrust
			caller = cmp.Or(libraryName.FindString(span.Text()), caller)
		}
		m := l.errorf(span, "%s runs only on the %s, but %s calls it on the %s", f.name(), has, caller, needs)
		switch m.because(f.span, "%s is declared here", f.name()); {
		case f.closure() != nil && r.device:
			return m.help("write __device__ after the lambda's brackets: [=] __device__ (int i) { ... }")
		case r.device:
			return m.help("mark it __device__, or __host__ __device__ to use it on both sides")
		case r.inHelper():
			m.help("mark %s __global__ or __device__; or mark %s __host__ __device__ to use it on both sides", r.user.name(), f.name())
			return m.because(r.user.span, "%s is declared without __global__ or __device__", r.user.name())
		}
		return m.help("to use it on both sides, mark it __host__ __device__")
	}
	name := knownAs(f, span)
	m := l.errorf(span, "%s works only on the %s, but %s uses it on the %s", name, has, r.describe(), needs)
	if m.Help = adviceOn(name); r.user == nil {
		return m
	}
	if m.cause = r.user.span; r.inHelper() {
		return r.adviseMark(m)
	}
	for _, param := range r.user.ir.Params {
		if t := withoutPointer(param.Type); f.owner != nil && t.Kind == types.Class && t.Record == f.owner.t.Record {
			m.see(param.Span, "'%s' is declared here", param.Name)
		}
	}
	return m
}

// inHelper reports whether the visit is to a host function that may have been meant for the GPU.
func (r *reached) inHelper() bool {
	helper := !r.device && r.user != nil && !r.user.onDevice() && r.user.name() != "main"
	if helper {
		ir.Walk(r.user.ir.Body, func(x ir.Expr) {
			_, launches := x.(*ir.Launch)
			helper = helper && !launches
		})
	}
	return helper
}

func (r *reached) adviseMark(m *mistake) *mistake {
	return m.because(r.user.span, "%s is declared without __global__ or __device__", r.user.name()).
		help("mark it __global__ to make it a kernel, or __device__ to call it from one")
}

// noThreadsHere explains threadIdx and its kin in host code.
func (l *linker) noThreadsHere(r *reached, span source.Span) *mistake {
	m := l.errorf(span, "'%s' exists only on the GPU, but %s runs on the CPU", excerpt(span), r.describe())
	if r.inHelper() {
		return r.adviseMark(m)
	}
	if r.user != nil {
		m.cause = r.user.span
	}
	return m.help("use it inside a kernel: each thread of a launch has its own")
}

// hostVariable explains a global of the CPU's in device code.
func (l *linker) hostVariable(r *reached, g *ir.Global, span source.Span) *mistake {
	if name := stream.FindString(g.Name); name != "" && !g.Span.Visible() && r.user != nil {
		m := l.errorf(span, "std::%s works only on the CPU, but %s uses it on the GPU", name, r.describe())
		m.Help, m.cause = adviceOn("std::"+name), r.user.span
		return m
	}
	m := l.errorf(span, "'%s' is in the CPU's memory, which %s cannot reach from the GPU", g.Name, r.describe()).
		because(g.Span, "'%s' is declared here", g.Name).help("declare it __device__ or __constant__, or pass it as an argument")
	if v := l.variables[g]; v != nil && givesNumber(v) {
		m.Help += "; if it never changes, const is enough"
	} else if g.Type.Kind == types.Pointer {
		m.help("pass it to the kernel as an argument")
	}
	return m
}

// notKernel explains the launch of another function, at its declaration.
func (c *checker) notKernel(f *function, launch source.Span) *mistake {
	m := c.errorf(cmp.Or(f.span, launch), "%s is not a kernel, so it cannot be launched", f.name()).see(launch, "it is launched here")
	m.cause = f.span
	return m.help("mark it __global__, or call it from a kernel")
}
