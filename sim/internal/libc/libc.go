// Package libc provides the builtins behind the C headers, behaving as glibc does
// on x86-64 Linux. A program sees its arguments, files of its own, an empty
// environment and a simulated clock, and nothing of the machine that runs it.
//
// Each file lists its functions in a table, by their C names.
package libc

import (
	"io"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/files"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// Library is the C library of one run.
type Library struct {
	Clock Clock
	Files *files.System
	// Entropy is what /dev/urandom and std::random_device give.
	Entropy *rand.ChaCha8
	// KernelHeapBytes is how much malloc may give to device code.
	KernelHeapBytes int64

	args         []string
	streams      []*Stream // by descriptor
	deviceOutput *Stream
	environment  map[string]string
	exitHandlers []memory.Pointer
	stdin        io.Reader
	random       additiveGenerator
	rand48       uint64
	tokenRest    memory.Pointer // where strtok goes on
	errno        memory.Pointer // null until it is needed
	strings      map[string]memory.Pointer
	kernelHeap   kernelHeap
	threads      threads
}

// New makes a library. args[0] names the program; stdin is read only on demand.
func New(args []string, stdin io.Reader) *Library {
	l := &Library{
		KernelHeapBytes: device.KernelHeapBytes,
		threads:         threads{1, 1},
		args:            args,
		environment:     map[string]string{},
		stdin:           stdin,
		Files:           files.New(),
		Entropy:         newEntropy(),
		streams:         []*Stream{newDevice(stdin, 0), newDevice(nil, native.Stdout), newDevice(nil, native.Stderr)},
		deviceOutput:    newDevice(nil, native.Stdout),
		strings:         map[string]memory.Pointer{},
		kernelHeap:      kernelHeap{blocks: map[*memory.Allocation]bool{}},
	}
	l.random.seed(1)
	return l
}

type (
	function func(l *Library, c *native.Call)
	table    map[string]function
)

var functions = func() table {
	all := table{}
	for _, t := range []table{
		outputFunctions, inputFunctions, fileFunctions, heapFunctions, stringFunctions, characterFunctions(),
		numberFunctions, randomFunctions, processFunctions, timeFunctions, calendarFunctions, posixFunctions, languageFunctions, threadFunctions,
	} {
		maps.Copy(all, t)
	}
	return all
}()

// callWork is charged for a call, beside the work for the bytes that it touches.
const callWork = 15

// Builtin finds a function by its name.
func (l *Library) Builtin(name string) (native.Builtin, bool) {
	f, ok := functions[name]
	return native.Builtin{Work: callWork, Call: func(c *native.Call) { f(l, c) }}, ok
}

// Names lists the functions that the package provides.
func Names() []string { return slices.Sorted(maps.Keys(functions)) }
