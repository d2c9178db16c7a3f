package cublas

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

// This file is cuBLASXt, which takes matrices on either side, copies them itself, and waits for the result.

func addStaged(t gpulib.Table) {
	t.Add("cublasXtCreate", "handle", notInitialized, create)
	t.Add("cublasXtDestroy", "handle", notInitialized, gpulib.Destroy[*handle])
	t.Add("cublasXtSetBlockDim", "handle size", invalidValue, func(c *gpulib.Call) { gpulib.Get[*handle](c) })
	t.Add("cublasXtDeviceSelect", "handle count devices", invalidValue, func(c *gpulib.Call) {
		gpulib.Get[*handle](c)
		if c.Number("count") != 1 || libc.Load(c.Call, c.Address("devices"), 4) != 0 {
			libc.Unsupported(c.Call, "several GPUs")
		}
	})
}

func (c *call) isStaged() bool { return strings.HasPrefix(c.Name, "cublasXt") }

// stage stands a copy in for a matrix that is in the host's memory.
func (c *call) stage(m *matrix) {
	if a := c.Memory().Find(m.Pointer); a != nil && !a.Allows(memory.DeviceRead) && m.Count() > 0 {
		m.Hold(c.Read(m.Pointer, m.Reach()))
		c.Busy(m.Bytes() / device.PageableBytesPerNanosecond)
	}
}

func (c *call) launchStaged(p *product) {
	for _, m := range []*matrix{&p.terms[0].a, &p.terms[0].b, &p.c} {
		c.stage(m)
	}
	c.launchProduct(p)
	if c.Wait(c.stream); p.c.Held() == nil {
		return
	}
	rows, columns := p.c.shape()
	for j := range columns {
		start := j * p.c.Axes[1].Step * p.c.Format.Size()
		c.Write(p.c.Pointer.Add(start), p.c.Held()[start:][:rows*p.c.Format.Size()])
	}
}
