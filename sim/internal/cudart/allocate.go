package cudart

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var allocationFunctions = table{
	"cudaMalloc":        func(c *call) { c.allocateNow(memory.Device, c.size(1)) },
	"cudaMallocManaged": (*call).mallocManaged,
	"cudaMallocPitch":   (*call).mallocPitch,
	"cudaMalloc3D":      (*call).malloc3D,
	"cudaMallocHost":    (*call).mallocHost,
	"cudaHostAlloc":     (*call).mallocHost,
	"cudaFree":          func(c *call) { c.waitAndFree(libc.DeviceFree) },
	"cudaFreeHost":      func(c *call) { c.waitAndFree(libc.PinnedFree) },
	"cudaMemGetInfo": func(c *call) {
		c.offer(0, c.freeBytes())
		c.offer(1, device.GlobalBytes)
	},

	"cudaPointerGetAttributes": (*call).pointerAttributes,
}

func (c *call) freeBytes() int64 { return device.GlobalBytes - device.ContextBytes - c.deviceBytes }

func (c *call) mallocHost() {
	c.checkFlags(2, 7)
	if a := c.allocateNow(memory.Pinned, c.size(1)); a != nil {
		c.pinFlags[a] = c.optional(2)
	}
}

func (c *call) mallocManaged() {
	if flags := c.Args[2]; flags != attachGlobal && flags != attachHost {
		panic(c.refuse(errInvalidValue, "%s is neither cudaMemAttachGlobal nor cudaMemAttachHost", c.argument(2)))
	}
	c.allocateNow(memory.Managed, c.size(1))
}

func (c *call) mallocPitch() {
	c.require(c.Int(2) >= 0, "the width is negative")
	pitch := amount.RoundUp(c.size(2), device.PitchAlignment)
	c.put(1, pitch)
	c.allocateNow(memory.Device, libc.Product(pitch, c.size(3)))
}

func (c *call) malloc3D() {
	c.result(0)
	c.checkSafe()
	size := c.object(1).shape()
	fields := map[string]int64{"xsize": size.width, "ysize": size.height}
	if size.width = amount.RoundUp(size.width, device.PitchAlignment); size.bytes() > 0 {
		a := c.newMemory(memory.Device, size.bytes())
		a.Name, fields["ptr"], fields["pitch"] = c.resultName()+".ptr", int64(a.Start()), size.width
	}
	c.putFields(0, fields)
}

// allocateNow is allocate for a call that no stream orders.
func (c *call) allocateNow(space memory.Space, n int64) *memory.Allocation {
	c.checkSafe()
	return c.allocate(space, n)
}

// allocate stores the address of n new bytes through the first argument, and
// names them after the pointer that it stores to. It is nil for no bytes.
func (c *call) allocate(space memory.Space, n int64) *memory.Allocation {
	if c.put(0, 0); n == 0 {
		return nil
	}
	a := c.newMemory(space, n)
	a.Name = c.resultName()
	c.Memory().Blank(a)
	if _, t := c.Argument(0); t != nil && t.Kind == types.Pointer && t.Elem.Kind == types.Pointer && t.Elem.Elem.Kind != types.Void {
		a.Type = t.Elem.Elem
	}
	c.put(0, int64(a.Start()))
	return a
}

// newMemory is n bytes with no name, if the machine has them.
func (c *call) newMemory(space memory.Space, n int64) *memory.Allocation {
	room := int64(libc.HostMemory)
	if space == memory.Device {
		room = c.freeBytes()
	}
	if n > room {
		panic(c.refuse(errMemoryAllocation, "%s bytes are asked for, and %d are free", libc.SizeText(n), room))
	}
	a := libc.Allocate(c.Call, space, n)
	if a.Name, a.Type = "", nil; space == memory.Device {
		c.deviceBytes += n
	}
	return a
}

// resultName is what the learner calls the variable that the first argument points to, or "".
func (c *call) resultName() string {
	text, _ := c.Argument(0)
	if name, ok := strings.CutPrefix(text, "&"); ok || text == "" {
		return unwrapped(name)
	}
	return "*" + text
}

// unwrapped takes the spaces and any one pair of parentheses from around a name.
func unwrapped(name string) string {
	name = strings.TrimSpace(name)
	if strings.LastIndexByte(name, '(') == 0 && strings.HasSuffix(name, ")") {
		return strings.TrimSpace(name[1 : len(name)-1])
	}
	return name
}

// waitAndFree first waits for the GPU, which may still be using the memory.
func (c *call) waitAndFree(freer libc.Freer) {
	if c.checkSafe(); c.Pointer(0) != 0 {
		c.wait(c.all)
		c.free(c.freeable(freer), c.Span())
	}
}

// freeable is the allocation that the first argument starts.
func (c *call) freeable(freer libc.Freer) *memory.Allocation {
	a := c.libc.Freeable(c.Call, freer)
	if a == nil {
		panic(errInvalidValue)
	}
	return a
}

func (c *call) free(a *memory.Allocation, at source.Span) {
	if c.graphOwned[a] != nil {
		a.Close()
		a.FreedAt = at
		return
	}
	if a.Space == memory.Device {
		c.deviceBytes -= a.Size
	}
	c.leavePool(a)
	delete(c.pinFlags, a)
	delete(c.hints, a)
	c.Memory().Free(a, at)
}

// pointee is the live allocation that a pointer argument lies in, or nil.
func (c *call) pointee(i int) *memory.Allocation {
	if a := c.Memory().Find(c.Pointer(i)); a != nil && !a.Freed && a.Holds(c.Pointer(i).Offset(), 1) {
		return a
	}
	return nil
}

// memoryType is a cudaMemoryType.
type memoryType int64

const (
	pageableMemory memoryType = iota
	pinnedMemory
	deviceMemory
	managedMemory
)

func (c *call) typeOf(a *memory.Allocation) memoryType {
	switch {
	case a == nil:
	case a.Space == memory.Pinned || c.registered[a] != nil:
		return pinnedMemory
	case a.Space == memory.Managed:
		return managedMemory
	case !a.Space.OnHost():
		return deviceMemory
	}
	return pageableMemory
}

func (c *call) pointerAttributes() {
	kind := c.typeOf(c.pointee(1))
	values := map[string]int64{"type": int64(kind), "devicePointer": c.Int(1), "hostPointer": c.Int(1)}
	switch kind {
	case pageableMemory:
		values["device"], values["devicePointer"] = noDevice, 0
	case deviceMemory:
		values["hostPointer"] = 0
	}
	c.putFields(0, values)
}
