package libc

import (
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

var heapFunctions = table{
	"malloc":        func(l *Library, c *native.Call) { l.allocateBlank(c, Size(c, 0)) },
	"calloc":        func(l *Library, c *native.Call) { l.allocate(c, totalSize(c, 0, 1)) },
	"aligned_alloc": func(l *Library, c *native.Call) { l.allocateBlank(c, Size(c, 1)) },
	"realloc":       (*Library).realloc,
	"free":          (*Library).free,
}

// HostMemory is the size of the machine that the program believes it is on. A
// larger request fails as it would there; a smaller one can only meet the run's limit.
const HostMemory = 128 << 30

// kernelHeap is what malloc has given to device code.
type kernelHeap struct {
	blocks  map[*memory.Allocation]bool
	used    int64
	touched bool
}

// KernelHeapUsed reports whether device code has called malloc.
func (l *Library) KernelHeapUsed() bool { return l.kernelHeap.touched }

// totalSize is the product of two size_t arguments.
func totalSize(c *native.Call, i, j int) int64 { return Product(Size(c, i), Size(c, j)) }

// allocate returns n new bytes to the guest, or null as a real machine would.
func (l *Library) allocate(c *native.Call, n int64) {
	switch {
	case !c.OnDevice() && n > HostMemory:
		l.setErrno(c, errNoMemory)
	case !c.OnDevice():
		if c.ReturnPointer(Allocate(c, memory.Heap, n).Start()); n >= device.HostFreshBytes {
			l.Clock.Spend(c, n, device.HostFreshByteNanoseconds)
		}
	case n <= l.KernelHeapBytes-l.kernelHeap.used:
		a := Allocate(c, memory.Device, n)
		l.kernelHeap.blocks[a], l.kernelHeap.touched = true, true
		l.kernelHeap.used += n
		c.ReturnPointer(a.Start())
	}
}

// allocateBlank is allocate for memory that the program may not count on being zero.
func (l *Library) allocateBlank(c *native.Call, n int64) {
	if l.allocate(c, n); c.Result != 0 {
		c.Memory().Blank(c.Memory().Find(memory.Pointer(c.Result)))
	}
}

func (l *Library) realloc(c *native.Call) {
	if c.Pointer(0) == 0 {
		l.allocateBlank(c, Size(c, 1))
		return
	}
	old := l.block(c)
	if n := Size(c, 1); n > 0 {
		if l.allocateBlank(c, n); c.Result == 0 {
			return
		}
		c.Copy(memory.Pointer(c.Result), old.Start(), min(old.Size, n))
	}
	c.Memory().Free(old, c.Span())
}

func (l *Library) free(c *native.Call) {
	if c.Pointer(0) != 0 {
		l.Release(c, l.block(c))
	}
}

// Release frees a live allocation that some freer may give back.
func (l *Library) Release(c *native.Call, a *memory.Allocation) {
	if l.kernelHeap.blocks[a] {
		delete(l.kernelHeap.blocks, a)
		l.kernelHeap.used -= a.Size
	}
	c.Memory().Free(a, c.Span())
}

// block is the allocation that the first argument starts. If malloc did not make
// it, or it is gone, the caller dies as it would in glibc or on a GPU.
func (l *Library) block(c *native.Call) *memory.Allocation {
	freer := Free
	if c.OnDevice() {
		freer = KernelFree
	}
	a := l.Freeable(c, freer)
	switch {
	case a == nil && c.OnDevice():
		c.Trap(native.IllegalAddress)
	case a == nil:
		c.Crash(native.SigAbort)
	}
	return a
}

// ResetKernelHeap gives a heap whose blocks are all freed its first size, and lets that be changed again.
func (l *Library) ResetKernelHeap() {
	l.KernelHeapBytes, l.kernelHeap.touched = device.KernelHeapBytes, false
}
