// Package cudart is the CUDA 13 runtime API, and joins it with libc and mathlib
// into the native.Runtime of a run.
//
// Kernels and copies execute when they are issued. What makes them look
// asynchronous is kept apart: streams hold the simulated time at which their
// work ends, and a kernel's output and fault wait for the next synchronisation.
// A call that fails returns what CUDA returns, and also says why, because most
// beginners never look at the code.
package cudart

import (
	"io"
	"maps"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/mathlib"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// Runtime is the libraries of one run.
type Runtime struct {
	libc *libc.Library
	last code // what cudaGetLastError gives next
	// firstValues holds the start of each __device__ and __constant__ variable,
	// up to its last non-zero byte. It is nil until the first call.
	firstValues map[*memory.Allocation][]byte
	lastHandle  uint64
	context
}

// context is what cudaDeviceReset throws away.
type context struct {
	timeline
	// fault is what killed a kernel. It becomes sticky once the host has waited.
	fault, sticky code
	deviceBytes   int64
	limits        []int64
	streams       map[uint64]*stream
	events        map[uint64]*event
	// dynamicLimits holds what cudaFuncSetAttribute has allowed each kernel.
	dynamicLimits map[*ir.Func]int64
	registered    map[*memory.Allocation]bool // by cudaHostRegister
	located       map[*memory.Allocation]bool // by cudaGetSymbolAddress
}

func newContext() context {
	return context{
		limits:        device.Limits(),
		streams:       map[uint64]*stream{perThreadStream: {}},
		events:        map[uint64]*event{},
		dynamicLimits: map[*ir.Func]int64{},
		registered:    map[*memory.Allocation]bool{},
		located:       map[*memory.Allocation]bool{},
	}
}

// New makes the libraries of a run. args[0] names the program.
func New(args []string, stdin io.Reader) *Runtime {
	return &Runtime{libc: libc.New(args, stdin), context: newContext(), lastHandle: handleStep}
}

// call is one call of the runtime API, or one launch.
type call struct {
	*native.Call
	*Runtime
	name string
	now  int64 // the host's time, which a wait moves on
}

type (
	function func(c *call) code
	table    map[string]function
)

var functions = func() table {
	all := maps.Clone(contextFreeFunctions)
	for _, t := range []table{
		contextFunctions, allocationFunctions, copyFunctions, symbolFunctions, streamFunctions, eventFunctions, kernelFunctions,
	} {
		for name, f := range t {
			all[name] = unlessStuck(f)
		}
	}
	return all
}()

// unlessStuck makes a function fail once a kernel's fault has come to light.
func unlessStuck(f function) function {
	return func(c *call) code {
		if c.sticky != success {
			return c.sticky
		}
		return f(c)
	}
}

// callWork is charged for each call, beside the work for the bytes that it moves.
const callWork = 100

// Builtin finds the Go form of a function that a bundled header declares.
func (r *Runtime) Builtin(fn *ir.Func, onDevice bool) (native.Builtin, bool) {
	if fn.Builtin == wide.BuiltinName {
		return libc.Wide(), true
	}
	if f, ok := functions[fn.Builtin]; ok {
		return native.Builtin{Work: callWork, Call: func(c *native.Call) { r.enter(c, fn.Builtin, f) }}, true
	}
	if f, ok := errorFunctions[fn.Builtin]; ok {
		return native.Builtin{Work: callWork, Call: func(c *native.Call) { f(r, c) }}, true
	}
	if builtin, ok := r.libc.Builtin(fn.Builtin); ok {
		return builtin, true
	}
	return mathlib.Builtin(fn, onDevice)
}

// Names lists every builtin that a Runtime provides.
func Names() []string {
	return slices.Concat(slices.Sorted(maps.Keys(functions)), slices.Sorted(maps.Keys(errorFunctions)), libc.Names(), mathlib.Names())
}

// enter runs a function of the API. The work that simulates the GPU is not the
// host's, so the host's clock moves only by the call's own cost and its waits.
func (r *Runtime) enter(guest *native.Call, name string, f function) {
	c := call{guest, r, name, r.libc.Clock.Now(guest) + device.CallNanoseconds}
	if r.firstValues == nil {
		c.keepFirstValues()
	}
	result := f(&c)
	if result != success && result != errNotReady {
		r.last = result
	}
	r.libc.Clock.Set(guest, c.now)
	guest.ReturnInt(int64(result))
}

// argument is an argument as the learner wrote it.
func (c *call) argument(i int) string { return libc.ArgumentName(c.Call, i) }

func (c *call) size(i int) int64 { return libc.Size(c.Call, i) }

// put stores a result through a pointer argument.
func (c *call) put(i int, value int64) code {
	if c.Pointer(i) == 0 {
		return c.nullResult(i)
	}
	libc.Store(c.Call, c.Pointer(i), c.Types[i].Elem.Size(), uint64(value))
	return success
}

// putPair stores results through the first two arguments, either of which may be null.
func (c *call) putPair(first, second int64) code {
	for i, value := range []int64{first, second} {
		if c.Pointer(i) != 0 {
			c.put(i, value)
		}
	}
	return success
}

// putStruct fills the struct that the first argument points to. It leaves zeros
// in the fields for which there are no values.
func (c *call) putStruct(values func(field string) []int64) code {
	if c.Pointer(0) == 0 {
		return c.nullResult(0)
	}
	record := c.Types[0].Elem.Record
	c.Fill(c.Pointer(0), 0, record.Size)
	for _, field := range record.Fields {
		size := field.Type.Innermost().Size()
		for i, value := range values(field.Name) {
			libc.Store(c.Call, c.Pointer(0).Add(field.Offset+int64(i)*size), size, uint64(value))
		}
	}
	return success
}

// putFields is putStruct for a struct without arrays.
func (c *call) putFields(values map[string]int64) code {
	return c.putStruct(func(field string) []int64 { return []int64{values[field]} })
}
