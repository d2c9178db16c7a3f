package cudart

import (
	"math"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

var copyFunctions = table{
	"cudaMemcpy":        onStream(4, (*call).memcpy),
	"cudaMemcpyAsync":   onStream(4, (*call).memcpy),
	"cudaMemcpy2D":      onStream(7, (*call).memcpy2D),
	"cudaMemcpy2DAsync": onStream(7, (*call).memcpy2D),
	"cudaMemset":        onStream(3, (*call).memset),
	"cudaMemsetAsync":   onStream(3, (*call).memset),
	"cudaMemset2D":      onStream(5, (*call).memset2D),
	"cudaMemset2DAsync": onStream(5, (*call).memset2D),
}

// direction is a cudaMemcpyKind.
type direction uint64

const (
	hostToHost direction = iota
	hostToDevice
	deviceToHost
	deviceToDevice
	inferred
)

func (d direction) toDevice() bool   { return d == hostToDevice || d == deviceToDevice }
func (d direction) fromDevice() bool { return d == deviceToHost || d == deviceToDevice }

func (d direction) String() string {
	return "cudaMemcpy" + [...]string{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice", "Default"}[d]
}

// end is the destination or the source of a copy.
type end struct {
	*memory.Allocation // nil if the pointer leads nowhere
	argument           int
	pointer            memory.Pointer
	pitch              int64
	kind               memoryType
	written            bool
	symbol             bool // it is named as a symbol, not by a pointer
}

func (c *call) end(i int, pitch int64) end {
	a := c.Memory().Find(c.Pointer(i))
	return end{Allocation: a, argument: i, pointer: c.Pointer(i), pitch: pitch, kind: c.typeOf(a), written: i == 0}
}

// shape is the size of a copy: so many rows of so many bytes.
type shape struct{ width, height int64 }

// extent is how far a copy reaches from the start of an end.
func (s shape) extent(e end) int64 {
	rows := libc.Product(e.pitch, s.height-1)
	return rows + min(s.width, math.MaxInt64-memory.MaxSize-rows)
}

func (s shape) empty() bool { return s.width == 0 || s.height == 0 }

// row is as much of a row as lies inside the allocation.
func (e end) row(y, width int64) []byte {
	start := e.pointer.Offset() + y*e.pitch
	if start < 0 || start > e.Size {
		return nil
	}
	return e.Data[start:min(start+width, e.Size)]
}

func (c *call) memcpy(s *stream) code {
	return c.copy(s, c.end(0, 0), c.end(1, 0), shape{c.size(2), 1}, direction(c.Args[3]))
}

func (c *call) memcpy2D(s *stream) code {
	to, from, size := c.end(0, c.size(1)), c.end(2, c.size(3)), shape{c.size(4), c.size(5)}
	for _, e := range []end{to, from} {
		if e.pitch < size.width || e.pitch > device.MaxPitch {
			return c.fail(errInvalidPitch, c.badPitch(e, size))
		}
	}
	return c.copy(s, to, from, size, direction(c.Args[6]))
}

func (c *call) copy(s *stream, to, from end, size shape, d direction) code {
	if size.empty() {
		return success
	}
	if err := c.checkCopy(to, from, size, d); err != success {
		return err
	}
	if c.fault == success {
		for y := range size.height {
			c.chargeBytes(int64(copy(to.row(y, size.width), from.row(y, size.width))))
		}
	}
	return c.scheduleCopy(s, to.kind, from.kind, libc.Product(size.width, size.height))
}

// scheduleCopy holds the host until a copy has ended, unless CUDA can leave it to the GPU.
func (c *call) scheduleCopy(s *stream, to, from memoryType, n int64) code {
	e, speed := uploadEngine, int64(device.PinnedBytesPerNanosecond)
	blocks := !c.isAsync()
	switch {
	case to >= deviceMemory && from >= deviceMemory:
		e, speed, blocks = computeEngine, device.DeviceBytesPerNanosecond, !c.isAsync() && max(to, from) == managedMemory
	case to < deviceMemory:
		e = downloadEngine
	}
	if to == pageableMemory || from == pageableMemory {
		speed = device.PageableBytesPerNanosecond
		c.now += n / speed // the host itself passes the bytes through a pinned buffer
		n = 0
	}
	ends := c.enqueue(s, e, c.now, device.StartNanoseconds+n/speed)
	if blocks {
		return c.waitUntil(ends)
	}
	if to == pageableMemory { // this waits too, but shows no output
		c.now, c.sticky = ends, c.fault
	}
	return c.sticky
}

func (c *call) isAsync() bool { return strings.HasSuffix(c.name, "Async") }

func (c *call) chargeBytes(n int64) { c.Charge(1 + n/16) }

func (c *call) memset(s *stream) code {
	return c.fill(s, c.end(0, 0), byte(c.Args[1]), shape{c.size(2), 1})
}

func (c *call) memset2D(s *stream) code {
	to, size := c.end(0, c.size(1)), shape{c.size(3), c.size(4)}
	if to.pitch < size.width && size.height > 1 {
		return c.fail(errInvalidValue, c.badPitch(to, size))
	}
	return c.fill(s, to, byte(c.Args[2]), size)
}

func (c *call) fill(s *stream, to end, value byte, size shape) code {
	if size.empty() {
		return success
	}
	if err := c.checkFill(to, size); err != success {
		return err
	}
	for y := range size.height {
		row := to.row(y, size.width)
		c.chargeBytes(int64(len(row)))
		row[0] = value
		for done := 1; done < len(row); {
			done += copy(row[done:], row[:done])
		}
	}
	c.enqueue(s, computeEngine, c.now, device.StartNanoseconds+size.width*size.height/device.DeviceBytesPerNanosecond)
	return success
}
