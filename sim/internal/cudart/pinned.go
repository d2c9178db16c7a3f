package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/memory"
)

var pinningFunctions = table{
	"cudaHostRegister":         (*call).hostRegister,
	"cudaHostUnregister":       (*call).hostUnregister,
	"cudaHostGetDevicePointer": (*call).hostDevicePointer,
	"cudaHostGetFlags":         (*call).hostFlags,
}

func (c *call) notPinned() code {
	return c.refuse(errInvalidValue, "%s is not pinned host memory", c.argument(1))
}

func (c *call) hostDevicePointer() {
	c.checkFlags(2, 0)
	if kind := c.typeOf(c.pointee(1)); kind != pinnedMemory && kind != managedMemory {
		panic(c.notPinned())
	}
	c.put(0, c.Int(1))
}

func (c *call) hostFlags() {
	const mapped = 2 // as all pinned memory is
	if c.typeOf(c.pointee(1)) != pinnedMemory {
		panic(c.notPinned())
	}
	c.put(0, c.pinFlags[c.pointee(1)]|mapped)
}

// registration is the bytes of an allocation that one cudaHostRegister named.
type registration struct{ start, end int64 }

// hostRegister pins the whole allocation, where CUDA pins the pages that are named.
func (c *call) hostRegister() {
	const portable, mapped, readOnly = 1, 2, 8
	c.checkSafe()
	c.checkFlags(2, portable|mapped|readOnly)
	a, start := c.pointee(0), c.Pointer(0).Offset()
	if a == nil || a.Space.OnDevice() || c.size(1) == 0 {
		panic(c.refuse(errInvalidValue, "%s does not point to ordinary host memory", c.argument(0)))
	}
	named, earlier := registration{start, start + c.size(1)}, c.registered[a]
	c.Charge(int64(len(earlier)))
	if slices.ContainsFunc(earlier, func(r registration) bool { return r.start < named.end && named.start < r.end }) {
		panic(c.refuse(errAlreadyRegistered, "%s is registered already", c.argument(0)))
	}
	c.setRegistered(a, append(earlier, named))
	c.pinFlags[a] = c.Int(2)
}

func (c *call) hostUnregister() {
	a := c.pointee(0)
	parts := c.registered[a]
	c.Charge(int64(len(parts)))
	at := c.Pointer(0).Offset()
	c.require(c.Pointer(0) != 0, "%s is null", c.argument(0))
	c.require(len(parts) > 0 || c.typeOf(a) != pinnedMemory, "%s was allocated as pinned memory, which cudaFreeHost gives back", c.argument(0))
	i := slices.IndexFunc(parts, func(r registration) bool { return r.start <= at && at < r.end })
	if i < 0 {
		panic(c.refuse(errNotRegistered, "%s is not registered", c.argument(0)))
	}
	c.require(at == parts[i].start, "%s is inside what was registered, and not its start", c.argument(0))
	c.setRegistered(a, slices.Delete(parts, i, i+1))
}

// setRegistered opens host memory to the device while any part of it is registered. It keeps
// its space, because it is still freed as before.
func (c *call) setRegistered(a *memory.Allocation, parts []registration) {
	var reach uint64
	if len(parts) > 0 {
		c.registered[a], reach = parts, uint64(len(a.Data))
	} else {
		delete(c.registered, a)
		delete(c.pinFlags, a)
	}
	a.Open(memory.DeviceRead, reach)
	a.Open(memory.DeviceWrite, reach)
}
