package cublas

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// scalar is alpha, a result or their like, which lives where the pointer mode says.
type scalar struct {
	gpulib.Operand
	// home is where the host wants a held result.
	home memory.Pointer
}

// constant is a scalar that a routine has no parameter for.
func constant(x float64) scalar {
	s := scalar{Operand: gpulib.Operand{Format: double, Axes: []gpulib.Axis{gpulib.Row(1)}}}
	s.Hold(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
	return s
}

func (c *call) scalar(param string) scalar { return c.scalars(param, 1, gpulib.Read) }

// scalars takes n numbers. In the host's pointer mode, those that are to be read are read now.
func (c *call) scalars(param string, n int64, use gpulib.Use) scalar {
	return c.scalarsOf(param, c.format(param), n, use)
}

func (c *call) scalarsOf(param string, f gpulib.Format, n int64, use gpulib.Use) scalar {
	if c.Types[c.Index(param)].Kind != types.Pointer {
		return constant(c.Float(c.Index(param)))
	}
	s := scalar{Operand: c.Operand(param, f, gpulib.Row(n))}
	switch {
	case c.scalarsOnDevice():
		s.Advice = func(d *diag.Diagnostic) {
			if d.Kind == diag.HostPointerOnDevice {
				d.Help = "the handle is in CUBLAS_POINTER_MODE_DEVICE: keep the number in device memory, or go back to CUBLAS_POINTER_MODE_HOST"
			}
		}
		return s
	case c.isOnDevice(param):
		c.Report(c.wrongMode(param))
		c.Crash(native.SigSegv)
	case use&gpulib.Read != 0:
		s.Hold(c.Read(s.Pointer, s.Bytes()))
	default:
		s.Hold(nil)
	}
	s.home = s.Pointer
	return s
}

func (c *call) isOnDevice(param string) bool {
	a := c.Memory().Find(c.Address(param))
	return a != nil && a.Space == memory.Device && !a.Variable
}

func (c *call) wrongMode(param string) diag.Diagnostic {
	return diag.Diagnostic{
		Kind:    diag.DevicePointerOnHost,
		Message: fmt.Sprintf("%s expects %s on the host, but %s is device memory", c.Name, param, c.Spelling(param)),
		Help:    "pass the address of a host variable, or first call cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE",
		Related: libc.Origin(c.Memory().Find(c.Address(param))),
	}
}

func (s scalar) load(r *gpulib.Run) []complex128 {
	return gpulib.Load[complex128](r.Open(s.Operand, gpulib.Read))
}

func (s scalar) value(r *gpulib.Run) complex128 { return s.load(r)[0] }

func (s scalar) store(r *gpulib.Run, values ...complex128) {
	gpulib.Store(r.Open(s.Operand, gpulib.Write), values)
}

// mayMatter is false for a scalar that the host knows to be zero.
func (s scalar) mayMatter() bool {
	return s.Held() == nil || slices.ContainsFunc(s.Held(), func(b byte) bool { return b != 0 })
}

// launch gives the handle's stream a kernel. If it has results for the host, the host waits for them.
func (c *call) launch(cost device.Work, body func(*gpulib.Run), results ...scalar) {
	if c.Launch(c.stream, cost, body); len(results) == 0 || c.scalarsOnDevice() {
		return
	}
	c.Wait(c.stream)
	for _, s := range results {
		if s.home != 0 {
			c.Write(s.home, s.Held())
		}
	}
}

// element reads one of several numbers, so the others need never have been written.
func (s scalar) element(r *gpulib.Run, i int64) complex128 {
	if s.Held() != nil {
		return s.load(r)[i]
	}
	s.Pointer, s.Axes = s.Pointer.Add(i*s.Format.Size()), []gpulib.Axis{gpulib.Row(1)}
	return s.value(r)
}

func (s scalar) real(r *gpulib.Run) float64 { return real(s.value(r)) }

func (s scalar) storeReals(r *gpulib.Run, values ...float64) {
	gpulib.Store(r.Open(s.Operand, gpulib.Write), values)
}
