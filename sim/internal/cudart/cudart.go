// Package cudart is the CUDA 13 runtime API, and joins it with libc, libcxx and mathlib
// into the native.Runtime of a run.
//
// A launch, a copy or a graph's node is an operation, which executes as soon as
// those before it have: when it is issued, unless a host function is ahead of it.
// What makes operations look asynchronous is kept apart: each holds the simulated
// time at which it ends, and a kernel's output and fault wait for the next
// synchronisation.
//
// A call that fails panics with the code that CUDA returns, having said why,
// because most beginners never look at the code.
package cudart

import (
	"io"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/files"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/libcxx"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// Runtime is the libraries of one run.
type Runtime struct {
	// Listener may be nil.
	Listener Listener

	libc   *libc.Library
	libcxx *libcxx.Library
	last   code // what cudaGetLastError gives next
	// firstValues holds the start of each __device__ and __constant__ variable,
	// up to its last non-zero byte. It is nil until the first call.
	firstValues map[*memory.Allocation][]byte
	lastHandle  uint64
	inCallback  bool
	captureMode int64 // the thread's own
	intrinsics  map[string]native.Builtin
	family      family
	history     *history
	meter       Meter
	streamsMade int
	// libraryObjects are the handles, plans and generators of cuBLAS and its kin.
	libraryObjects gpulib.Objects
	context
}

// Listener hears of what the host's calls do.
type Listener interface {
	// Copied tells of a copy that is about to be made, or if from is null, of a fill.
	Copied(to, from memory.Pointer, bytes int64)
	// Failed names the error that a call ends with.
	Failed(name string)
}

// context is what cudaDeviceReset throws away.
type context struct {
	timeline
	settings
	// fault is what killed a kernel. It becomes sticky once the host has waited.
	fault, sticky code
	deviceBytes   int64
	// recordBytes is what the runtime's own records count against the memory limit.
	recordBytes int64
	objects     map[uint64]object // by handle
	captures    []*capture
	pools       pools
	kernels     map[*ir.Func]*kernelSettings
	pinFlags    map[*memory.Allocation]int64
	registered  map[*memory.Allocation][]registration
	located     map[*memory.Allocation]bool // by cudaGetSymbolAddress
	graphOwned  map[*memory.Allocation]*graphMemory
	hints       map[*memory.Allocation][]pageHints
}

func newContext() context {
	return context{
		timeline:   timeline{legacy: newStream(legacyStream)},
		settings:   settings{limits: device.Limits()},
		objects:    map[uint64]object{perThreadStream: newStream(perThreadStream)},
		pools:      pools{of: map[*memory.Allocation]*pool{}},
		kernels:    map[*ir.Func]*kernelSettings{},
		pinFlags:   map[*memory.Allocation]int64{},
		registered: map[*memory.Allocation][]registration{},
		located:    map[*memory.Allocation]bool{},
		graphOwned: map[*memory.Allocation]*graphMemory{},
		hints:      map[*memory.Allocation][]pageHints{},
	}
}

// New makes the libraries of a run. args[0] names the program.
func New(args []string, stdin io.Reader) *Runtime {
	c := libc.New(args, stdin)
	return &Runtime{intrinsics: newIntrinsics(), libc: c, libcxx: libcxx.New(c), meter: noMeter{}, context: newContext(), lastHandle: handleStep}
}

// Files is the file system that the host's libraries see.
func (r *Runtime) Files() *files.System { return r.libc.Files }

// call is one call of the runtime API, or one launch.
type call struct {
	*native.Call
	*Runtime
	name    string
	now     int64        // the host's time, which a wait moves on
	entry   *entry       // its place in the history, if it has one
	library *gpulib.Call // set if the function is a library's
}

// needingGPU makes a function fail in a callback, and once a kernel's fault has come to light.
func needingGPU(f function) function {
	return func(c *call) {
		c.checkNotInCallback()
		c.checkSticky()
		f(c)
	}
}

func (c *call) checkSticky() {
	if c.sticky != success {
		panic(c.sticky)
	}
}

// enter runs a function of the API. The work that simulates the GPU is not the
// host's, so the host's clock moves only by the call's own cost and its waits.
func (r *Runtime) enter(guest *native.Call, name string, f function) {
	if guest.OnDevice() {
		r.enterFromKernel(guest, name, f)
		return
	}
	began := r.libc.Clock.Now(guest)
	c := call{Call: guest, Runtime: r, name: name, now: began + device.CallNanoseconds, entry: r.history.beginCall(guest, name, began)}
	if r.firstValues == nil {
		c.keepFirstValues()
	}
	result := c.attempt(f)
	if result != success && result != errNotReady {
		if r.last = result; r.Listener != nil {
			r.Listener.Failed(result.String())
		}
	}
	r.history.endCall(&c, result)
	r.libc.Clock.Set(guest, c.now)
	guest.ReturnInt(int64(result))
}

// attempt is the code that a function fails with, if it does.
func (c *call) attempt(f function) (result code) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case code:
			result = cause
		default:
			panic(cause)
		}
	}()
	f(c)
	return success
}
