package cudart

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// family is what the running kernel has asked of the runtime. A kernel cannot wait
// for its children, so they may all run after it, in the order of their launches.
// That also honours every stream and event that it could have used.
type family struct {
	// The tail follows the other children and all of theirs.
	children, tail []errand
	// Each thread has its own last error.
	last map[[2][3]uint32]code
}

// errand is a launch or a copy. It counts as bytes against the memory limit while it waits.
type errand struct {
	run   func(c *call)
	bytes int64
}

// The streams that only kernels have. They get one handle for all the streams and events that they create.
const (
	tailStream = 3 + iota
	_          // cudaStreamFireAndForget
	kernelsHandle
)

// runFamily runs a kernel and all that descends from it.
func (c *call) runFamily(l native.Launch) {
	c.fault = code(c.Execute(l))
	for waiting := []errand(nil); ; {
		born := slices.Concat(c.family.children, c.family.tail)
		slices.Reverse(born)
		c.Memory().Release(libc.RecordBytes * int64(len(c.family.last)))
		if c.family, waiting = (family{}), append(waiting, born...); len(waiting) == 0 {
			return
		}
		next := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if c.Memory().Release(libc.RecordBytes + next.bytes); c.fault == success {
			next.run(c)
		}
	}
}

func (c *call) addChild(stream uint64, work errand) {
	c.checkKernelsHandle(stream)
	if libc.KeepRecord(c.Call, work.bytes); stream == tailStream {
		c.family.tail = append(c.family.tail, work)
	} else {
		c.family.children = append(c.family.children, work)
	}
}

func (c *call) checkKernelsHandle(handle uint64) {
	if handle > kernelsHandle {
		panic(c.fail(errInvalidValue, diag.Diagnostic{
			Kind: diag.BadLaunch, Message: c.Who() + " uses a stream or an event that no kernel created",
			Help: "a kernel cannot use the host's: make its own with cudaStreamCreateWithFlags or cudaEventCreateWithFlags",
		}))
	}
}

func (c *call) launchChild(l native.Launch) {
	k := c.launchable(l.Kernel)
	if problem, help := c.illegal(k, l); problem != "" {
		panic(c.refuseLaunch(errInvalidConfiguration, k.Func.Name+" is launched with "+problem, help))
	}
	const launchBytes = 256
	bytes := int64(launchBytes)
	for i, arg := range l.Args {
		if bytes += int64(len(arg)); len(arg) == 8 && i < len(k.Func.Params) && k.Func.Params[i].Type.Kind == types.Pointer {
			c.checkVisible(k, memory.Pointer(binary.LittleEndian.Uint64(arg)))
		}
	}
	l.Span = c.Span()
	c.addChild(l.Stream, errand{func(c *call) { c.fault = code(c.Execute(l)) }, bytes})
}

// checkVisible ends a kernel that hands a child memory of its own thread or block.
func (c *call) checkVisible(k *native.Kernel, p memory.Pointer) {
	if a := c.Memory().Find(p); a != nil && (a.Space == memory.Shared || a.Space == memory.Local) {
		c.Report(diag.Diagnostic{
			Kind: diag.BadLaunch, Message: fmt.Sprintf("%s is passed to %s, but is %s, which a child cannot reach", a.Name, k.Func.Name, libc.Describe(a)),
			Help: "pass the values themselves, or put them in global memory", Related: libc.Origin(a),
		})
		c.Trap(native.InvalidAddressSpace)
	}
}

// kernelsFunctions are the calls that a kernel may make, where they differ from the host's.
var kernelsFunctions = table{
	"cudaMalloc":      (*call).allocateInKernel,
	"cudaFree":        func(c *call) { c.callLibc("free", 0) },
	"cudaMemcpyAsync": (*call).copyInKernel,
	"cudaMemsetAsync": (*call).fillInKernel,

	"cudaStreamCreateWithFlags": func(c *call) { c.put(0, kernelsHandle) },
	"cudaEventCreateWithFlags": func(c *call) {
		const noTiming = 2
		c.require(c.Int(1) == noTiming, "a kernel's events need the flag cudaEventDisableTiming")
		c.put(0, kernelsHandle)
	},
	"cudaStreamDestroy":   (*call).checkKernelsHandles,
	"cudaEventDestroy":    (*call).checkKernelsHandles,
	"cudaEventRecord":     (*call).checkKernelsHandles,
	"cudaStreamWaitEvent": (*call).checkKernelsHandles,
}

func (c *call) checkKernelsHandles() {
	for _, handle := range c.Args[:min(len(c.Args), 2)] {
		c.checkKernelsHandle(handle)
	}
}

// enterFromKernel is enter for a thread of a kernel.
func (r *Runtime) enterFromKernel(guest *native.Call, name string, f function) {
	if own, ok := kernelsFunctions[name]; ok {
		f = own
	}
	c := call{Call: guest, Runtime: r, name: name}
	result := c.attempt(f)
	if guest.ReturnInt(int64(result)); result != success {
		r.setLast(guest, result)
	}
}

func threadOf(c *native.Call) [2][3]uint32 {
	block, thread := c.Thread()
	return [2][3]uint32{block, thread}
}

// lastError is what cudaGetLastError gives the caller next.
func (r *Runtime) lastError(c *native.Call) code {
	if c.OnDevice() {
		return r.family.last[threadOf(c)]
	}
	return r.last
}

func (r *Runtime) setLast(c *native.Call, result code) {
	if !c.OnDevice() {
		r.last = result
		return
	}
	if _, known := r.family.last[threadOf(c)]; !known {
		if result == success {
			return
		}
		if libc.KeepRecord(c, 0); r.family.last == nil {
			r.family.last = map[[2][3]uint32]code{}
		}
	}
	r.family.last[threadOf(c)] = result
}

// callLibc calls a function of the C library with one of this call's arguments.
func (c *call) callLibc(name string, i int) uint64 {
	inner := native.Call{Machine: c.Machine, Args: c.Args[i : i+1], Types: c.Types[i : i+1]}
	builtin, _ := c.libc.Builtin(name)
	builtin.Call(&inner)
	return inner.Result
}

// allocateInKernel takes from the heap that malloc uses.
func (c *call) allocateInKernel() {
	p := c.callLibc("malloc", 1)
	if c.put(0, int64(p)); p == 0 {
		panic(c.refuse(errMemoryAllocation, "the kernels' heap has no room for %s bytes; cudaLimitMallocHeapSize sets its size", libc.SizeText(c.size(1))))
	}
}

// globalBytes checks that an argument leads to n bytes that a child could use. It
// gives a way to them for later, when they may have been freed.
func (c *call) globalBytes(i int, n int64, use memory.Use) func() []byte {
	a, offset := c.Memory().Find(c.Pointer(i)), c.Pointer(i).Offset()
	if a == nil || a.Space == memory.Shared || a.Freed || a.Space == memory.Local || !a.Allows(use) || !a.Holds(offset, n) {
		panic(c.fail(errInvalidValue, diag.Diagnostic{
			Kind: diag.BadCopy, Message: fmt.Sprintf("%s does not lead to %s bytes of global memory", c.argument(i), libc.SizeText(n)),
			Help: "check the size, which is in bytes; a kernel's copies cannot use shared or local memory",
		}))
	}
	c.Charge(n / 16)
	return func() []byte {
		if a.Freed {
			return nil
		}
		if use.Writes() {
			c.Memory().Wrote(a, offset, n)
		}
		return a.Data[offset:][:n]
	}
}

func (c *call) copyInKernel() {
	to, from := c.globalBytes(0, c.size(2), memory.DeviceWrite), c.globalBytes(1, c.size(2), memory.DeviceRead)
	c.addChild(c.Args[4], errand{run: func(*call) { copy(to(), from()) }})
}

func (c *call) fillInKernel() {
	to, value := c.globalBytes(0, c.size(2), memory.DeviceWrite), byte(c.Int(1))
	c.addChild(c.Args[3], errand{run: func(*call) {
		memory.Repeat(to(), []byte{value})
	}})
}
