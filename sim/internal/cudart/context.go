package cudart

import (
	"bytes"
	"fmt"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

const version = 13000

// contextFreeFunctions work even after a kernel has faulted.
var contextFreeFunctions = table{
	"cudaDriverGetVersion":    func(c *call) code { return c.put(0, version) },
	"cudaRuntimeGetVersion":   func(c *call) code { return c.put(0, version) },
	"cudaGetDeviceCount":      func(c *call) code { return c.put(0, 1) },
	"cudaGetDevice":           func(c *call) code { return c.put(0, 0) },
	"cudaSetDevice":           func(c *call) code { return c.checkDevice(0) },
	"cudaGetDeviceProperties": (*call).getProperties,
	"cudaDeviceGetAttribute":  (*call).getAttribute,
	"cudaDeviceCanAccessPeer": (*call).canAccessPeer,
	"cudaDeviceReset":         (*call).reset,
}

var contextFunctions = table{
	"cudaDeviceSynchronize":    func(c *call) code { return c.waitUntil(c.allIdle) },
	"cudaSetDeviceFlags":       func(c *call) code { return c.checkFlags(0, 0xff) },
	"cudaDeviceSetCacheConfig": func(c *call) code { return c.checkFlags(0, cacheConfigs) },
	"cudaDeviceGetLimit":       (*call).getLimit,
	"cudaDeviceSetLimit":       (*call).setLimit,
}

// cacheConfigs has the bits of every cudaFuncCache.
const cacheConfigs = 3

func (c *call) checkDevice(i int) code {
	if c.Int(i) != 0 {
		return c.refuse(errInvalidDevice, "there is no device %d; the only GPU is device 0", c.Int(i))
	}
	return success
}

func (c *call) canAccessPeer() code {
	for i := 1; i <= 2; i++ {
		if err := c.checkDevice(i); err != success {
			return err
		}
	}
	return c.put(0, 0) // a device is not its own peer
}

func (c *call) getProperties() code {
	if err := c.checkDevice(1); err != success {
		return err
	}
	if err := c.putStruct(device.Property); err != success {
		return err
	}
	c.Write(c.Pointer(0), []byte(device.Name)) // the first field
	return success
}

func (c *call) getAttribute() code {
	if err := c.checkDevice(2); err != success {
		return err
	}
	if c.Int(1) < 1 || c.Int(1) > device.LastAttribute {
		return c.refuse(errInvalidValue, "%s is not an attribute", c.argument(1))
	}
	value, ok := device.Attribute(c.Int(1))
	if !ok {
		libc.Unsupported(c.Call, fmt.Sprintf("device attribute %d", c.Int(1)))
	}
	return c.put(0, value)
}

const heapLimit = 2 // cudaLimitMallocHeapSize

func (c *call) limit(i int) (*int64, code) {
	if c.Args[i] >= uint64(len(c.limits)) || c.limits[c.Args[i]] == device.NoLimit {
		return nil, c.refuse(errUnsupportedLimit, "%s is not a limit of this GPU", c.argument(i))
	}
	return &c.limits[c.Args[i]], success
}

func (c *call) getLimit() code {
	limit, err := c.limit(1)
	if err != success {
		return err
	}
	return c.put(0, *limit)
}

func (c *call) setLimit() code {
	limit, err := c.limit(0)
	if err == success {
		*limit = c.size(1)
		c.libc.KernelHeapBytes = c.limits[heapLimit]
	}
	return err
}

// isSymbol reports whether a is a __device__ or __constant__ variable.
func isSymbol(a *memory.Allocation) bool {
	return a.Variable && (a.Space == memory.Device || a.Space == memory.Constant)
}

// keepFirstValues runs before anything can have changed the device's variables.
func (c *call) keepFirstValues() {
	c.firstValues = map[*memory.Allocation][]byte{}
	for _, a := range c.Memory().Table() {
		if isSymbol(a) {
			c.firstValues[a] = bytes.Clone(bytes.TrimRight(a.Data, "\x00"))
		}
	}
}

// reset shows the device's output, and then forgets all that the program did there.
func (c *call) reset() code {
	c.waitUntil(c.allIdle)
	c.Charge(int64(len(c.Memory().Table())))
	for _, a := range c.Memory().Table() {
		if first, ok := c.firstValues[a]; ok {
			c.chargeBytes(a.Size)
			clear(a.Data[copy(a.Data, first):])
		} else if freer := c.libc.FreerOf(a); !a.Freed && freer != "" && freer != libc.Free {
			c.libc.Release(c.Call, a)
		}
		if c.registered[a] {
			c.setRegistered(a, false)
		}
	}
	c.Memory().Release(int64(len(c.events)+len(c.streams)-1) * libc.RecordBytes)
	faulted := c.fault != success
	if c.context = newContext(); faulted {
		c.fault, c.sticky = errUnavailable, errUnavailable // only a new process mends a fault
	}
	c.libc.KernelHeapBytes = c.limits[heapLimit]
	return success
}
