package cudart

import (
	"cmp"
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// code is a cudaError_t.
type code int32

const (
	success              code = 0
	errInvalidValue      code = 1
	errMemoryAllocation  code = 2
	errInvalidPitch      code = 12
	errInvalidSymbol     code = 13
	errInvalidDirection  code = 21
	errUnavailable       code = 46
	errInvalidDevice     code = 101
	errUnsupportedLimit  code = 215
	errInvalidHandle     code = 400
	errNotReady          code = 600
	errAlreadyRegistered code = 712
	errNotRegistered     code = 713
)

// errorTexts has the name and the string of each code that driver_types.h declares.
var errorTexts = map[code][2]string{
	0:   {"cudaSuccess", "no error"},
	1:   {"cudaErrorInvalidValue", "invalid argument"},
	2:   {"cudaErrorMemoryAllocation", "out of memory"},
	3:   {"cudaErrorInitializationError", "initialization error"},
	4:   {"cudaErrorCudartUnloading", "driver shutting down"},
	9:   {"cudaErrorInvalidConfiguration", "invalid configuration argument"},
	12:  {"cudaErrorInvalidPitchValue", "invalid pitch argument"},
	13:  {"cudaErrorInvalidSymbol", "invalid device symbol"},
	16:  {"cudaErrorInvalidHostPointer", "invalid host pointer"},
	17:  {"cudaErrorInvalidDevicePointer", "invalid device pointer"},
	21:  {"cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"},
	35:  {"cudaErrorInsufficientDriver", "CUDA driver version is insufficient for CUDA runtime version"},
	46:  {"cudaErrorDevicesUnavailable", "CUDA-capable device(s) is/are busy or unavailable"},
	98:  {"cudaErrorInvalidDeviceFunction", "invalid device function"},
	100: {"cudaErrorNoDevice", "no CUDA-capable device is detected"},
	101: {"cudaErrorInvalidDevice", "invalid device ordinal"},
	209: {"cudaErrorNoKernelImageForDevice", "no kernel image is available for execution on the device"},
	215: {"cudaErrorUnsupportedLimit", "limit is not supported on this architecture"},
	400: {"cudaErrorInvalidResourceHandle", "invalid resource handle"},
	600: {"cudaErrorNotReady", "device not ready"},
	700: {"cudaErrorIllegalAddress", "an illegal memory access was encountered"},
	701: {"cudaErrorLaunchOutOfResources", "too many resources requested for launch"},
	702: {"cudaErrorLaunchTimeout", "the launch timed out and was terminated"},
	710: {"cudaErrorAssert", "device-side assert triggered"},
	712: {"cudaErrorHostMemoryAlreadyRegistered", "part or all of the requested memory range is already mapped"},
	713: {"cudaErrorHostMemoryNotRegistered", "pointer does not correspond to a registered memory region"},
	715: {"cudaErrorIllegalInstruction", "an illegal instruction was encountered"},
	716: {"cudaErrorMisalignedAddress", "misaligned address"},
	717: {"cudaErrorInvalidAddressSpace", "operation not supported on global/shared address space"},
	718: {"cudaErrorInvalidPc", "invalid program counter"},
	719: {"cudaErrorLaunchFailure", "unspecified launch failure"},
	801: {"cudaErrorNotSupported", "operation not supported"},
	999: {"cudaErrorUnknown", "unknown error"},
}

// The parts of an entry of errorTexts.
const (
	errorName = iota
	errorString
)

func (e code) text(part int) string { return cmp.Or(errorTexts[e][part], "unrecognized error code") }

func (e code) String() string { return e.text(errorName) }

// errorFunctions read errors, and so never set the last one.
var errorFunctions = map[string]func(r *Runtime, c *native.Call){
	"cudaPeekAtLastError": func(r *Runtime, c *native.Call) { c.ReturnInt(int64(r.last)) },
	// Even a sticky error is cleared. It comes back with the next call that fails.
	"cudaGetLastError": func(r *Runtime, c *native.Call) {
		c.ReturnInt(int64(r.last))
		r.last = success
	},
	"cudaGetErrorName": func(r *Runtime, c *native.Call) {
		c.ReturnPointer(r.libc.StaticString(c, code(c.Int(0)).text(errorName)))
	},
	"cudaGetErrorString": func(r *Runtime, c *native.Call) {
		c.ReturnPointer(r.libc.StaticString(c, code(c.Int(0)).text(errorString)))
	},
}

// failedCall is the kind of the notes that explain a failure which a correct
// program may meet, or provoke on purpose.
const failedCall diag.Kind = "failed-call"

// refuse fails a call that need not be a mistake, with a note that says why.
func (c *call) refuse(result code, format string, args ...any) code {
	c.Report(diag.Diagnostic{
		Severity: diag.Note, Kind: failedCall,
		Message: fmt.Sprintf("%s returns %s: %s", c.name, result, fmt.Sprintf(format, args...)),
	})
	return result
}

// fail fails a call that is a mistake. The help goes on to say what CUDA does.
func (c *call) fail(result code, d diag.Diagnostic) code {
	d.Help = fmt.Sprintf("%s. %s does nothing, and returns %s", d.Help, c.name, result)
	c.Report(d)
	return result
}

// nullResult fails a call that was given nowhere to put its result.
func (c *call) nullResult(i int) code {
	d := diag.Diagnostic{
		Kind:    diag.NullPointer,
		Message: fmt.Sprintf("%s has nowhere to put its result, because %s is null", c.name, c.argument(i)),
		Help:    "pass the address of a variable",
	}
	text, t := c.Argument(i)
	if wanted := c.Types[i].Elem; t != nil && t.Kind == types.Pointer && wanted.Kind == types.Pointer && t.Elem.Kind != types.Pointer {
		d.Help = fmt.Sprintf("it changes the pointer, so it needs the pointer's address: write &%s", text)
	}
	return c.fail(errInvalidValue, d)
}

// checkFlags refuses an argument that has bits beyond those known.
func (c *call) checkFlags(i int, known uint64) code {
	if i < len(c.Args) && c.Args[i]&^known != 0 {
		return c.refuse(errInvalidValue, "%s is not made of the flags that it knows", c.argument(i))
	}
	return success
}
