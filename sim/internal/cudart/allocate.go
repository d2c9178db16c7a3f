package cudart

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var allocationFunctions = table{
	"cudaMalloc":        (*call).malloc,
	"cudaMallocAsync":   onStream(2, func(c *call, _ *stream) code { return c.malloc() }),
	"cudaMallocManaged": (*call).mallocManaged,
	"cudaMallocPitch":   (*call).mallocPitch,
	"cudaMallocHost":    (*call).mallocHost,
	"cudaHostAlloc":     (*call).mallocHost,
	"cudaFree":          func(c *call) code { return c.waitAndFree(libc.DeviceFree) },
	"cudaFreeHost":      func(c *call) code { return c.waitAndFree(libc.PinnedFree) },
	"cudaFreeAsync":     onStream(1, func(c *call, _ *stream) code { return c.free(libc.DeviceFree) }),
	"cudaMemGetInfo":    func(c *call) code { return c.putPair(c.freeBytes(), device.GlobalBytes) },

	"cudaHostRegister":         (*call).hostRegister,
	"cudaHostUnregister":       (*call).hostUnregister,
	"cudaHostGetDevicePointer": (*call).hostDevicePointer,
	"cudaPointerGetAttributes": (*call).pointerAttributes,
	// Managed memory is never paged here, so hints about it are only checked.
	"cudaMemPrefetchAsync": onStream(4, func(c *call, _ *stream) code { return c.checkManaged() }),
	"cudaMemAdvise":        (*call).checkManaged,
}

func (c *call) freeBytes() int64 { return device.GlobalBytes - device.ContextBytes - c.deviceBytes }

func (c *call) malloc() code { return c.allocate(memory.Device, c.size(1)) }

func (c *call) mallocHost() code {
	if err := c.checkFlags(2, 7); err != success {
		return err
	}
	return c.allocate(memory.Pinned, c.size(1))
}

func (c *call) mallocManaged() code {
	if flags := c.Args[2]; flags != 1 && flags != 2 {
		return c.refuse(errInvalidValue, "%s is neither cudaMemAttachGlobal nor cudaMemAttachHost", c.argument(2))
	}
	return c.allocate(memory.Managed, c.size(1))
}

func (c *call) mallocPitch() code {
	pitch := (c.size(2) + device.PitchAlignment - 1) / device.PitchAlignment * device.PitchAlignment
	if err := c.put(1, pitch); err != success {
		return err
	}
	return c.allocate(memory.Device, libc.Product(pitch, c.size(3)))
}

// allocate stores the address of n new bytes through the first argument, and
// names them after the pointer that it stores to.
func (c *call) allocate(space memory.Space, n int64) code {
	if err := c.put(0, 0); err != success || n == 0 {
		return err
	}
	room := int64(libc.HostMemory)
	if space == memory.Device {
		room = c.freeBytes()
	}
	if n > room {
		return c.refuse(errMemoryAllocation, "%s bytes are asked for, and %d are free", libc.SizeText(n), room)
	}
	a := libc.Allocate(c.Call, space, n)
	if space == memory.Device {
		c.deviceBytes += n
	}
	text, t := c.Argument(0)
	if name, ok := strings.CutPrefix(text, "&"); ok {
		a.Name = unwrapped(name)
	} else if text != "" {
		a.Name = "*" + text
	}
	if a.Type = nil; t != nil && t.Kind == types.Pointer && t.Elem.Kind == types.Pointer && t.Elem.Elem.Kind != types.Void {
		a.Type = t.Elem.Elem
	}
	return c.put(0, int64(a.Start()))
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
func (c *call) waitAndFree(freer libc.Freer) code {
	if c.Pointer(0) == 0 {
		return success
	}
	if err := c.waitUntil(c.allIdle); err != success {
		return err
	}
	return c.free(freer)
}

func (c *call) free(freer libc.Freer) code {
	if c.Pointer(0) == 0 {
		return success
	}
	a := c.libc.Freeable(c.Call, freer)
	if a == nil {
		return errInvalidValue
	}
	if a.Space == memory.Device {
		c.deviceBytes -= a.Size
	}
	c.libc.Release(c.Call, a)
	return success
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
	case a.Space == memory.Pinned || c.registered[a]:
		return pinnedMemory
	case a.Space == memory.Managed:
		return managedMemory
	case !a.Space.OnHost():
		return deviceMemory
	}
	return pageableMemory
}

func (c *call) pointerAttributes() code {
	kind := c.typeOf(c.pointee(1))
	values := map[string]int64{"type": int64(kind), "devicePointer": c.Int(1), "hostPointer": c.Int(1)}
	switch kind {
	case pageableMemory:
		values["device"], values["devicePointer"] = -2, 0 // cudaInvalidDeviceId
	case deviceMemory:
		values["hostPointer"] = 0
	}
	return c.putFields(values)
}

func (c *call) hostDevicePointer() code {
	if kind := c.typeOf(c.pointee(1)); kind != pinnedMemory && kind != managedMemory {
		return c.refuse(errInvalidValue, "%s is not pinned host memory", c.argument(1))
	}
	return c.put(0, c.Int(1))
}

func (c *call) checkManaged() code {
	if a := c.pointee(0); c.typeOf(a) != managedMemory || !a.Holds(c.Pointer(0).Offset(), c.size(1)) {
		return c.refuse(errInvalidValue, "%s does not point to %s bytes of managed memory", c.argument(0), libc.SizeText(c.size(1)))
	}
	return success
}

// hostRegister pins the whole allocation, where CUDA pins the pages that are named.
func (c *call) hostRegister() code {
	a := c.pointee(0)
	switch {
	case c.registered[a] && c.Pointer(0) == a.Start():
		return c.refuse(errAlreadyRegistered, "%s is registered already", c.argument(0))
	case a == nil || a.Space.OnDevice() || c.size(1) == 0:
		return c.refuse(errInvalidValue, "%s does not point to ordinary host memory", c.argument(0))
	}
	c.setRegistered(a, true)
	return success
}

func (c *call) hostUnregister() code {
	a := c.pointee(0)
	if !c.registered[a] {
		return c.refuse(errNotRegistered, "%s is not registered", c.argument(0))
	}
	if c.Pointer(0) == a.Start() {
		c.setRegistered(a, false)
	}
	return success
}

// setRegistered opens host memory to the device, or closes it. It keeps its
// space, because it is still freed as before.
func (c *call) setRegistered(a *memory.Allocation, registered bool) {
	var reach uint64
	if delete(c.registered, a); registered {
		c.registered[a], reach = true, uint64(len(a.Data))
	}
	a.Reach[memory.DeviceRead], a.Reach[memory.DeviceWrite] = reach, reach
}
