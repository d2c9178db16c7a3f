package cudart

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

const version = 13000

// contextFreeFunctions work even after a kernel has faulted.
var contextFreeFunctions = table{
	"cudaDriverGetVersion":    func(c *call) { c.put(0, version) },
	"cudaRuntimeGetVersion":   func(c *call) { c.put(0, version) },
	"cudaGetDeviceCount":      func(c *call) { c.put(0, 1) },
	"cudaGetDevice":           func(c *call) { c.put(0, 0) },
	"cudaSetDevice":           func(c *call) { c.checkDevice(c.Int(0)) },
	"cudaInitDevice":          (*call).initDevice,
	"cudaChooseDevice":        func(c *call) { c.object(1); c.put(0, 0) },
	"cudaSetValidDevices":     (*call).setValidDevices,
	"cudaGetDeviceProperties": (*call).getProperties,
	"cudaDeviceGetAttribute":  (*call).getAttribute,
	"cudaDeviceGetPCIBusId":   (*call).getBusID,
	"cudaDeviceGetByPCIBusId": (*call).findByBusID,
	"cudaDeviceReset":         (*call).reset,
	"cudaDeviceCanAccessPeer": func(c *call) {
		c.checkDevice(c.Int(1))
		c.checkDevice(c.Int(2))
		c.put(0, 0)
	},
}

var contextFunctions = table{
	"cudaDeviceSynchronize": func(c *call) {
		c.spoilAll(errCaptureUnsupported, func(*capture) bool { return true }, "captured work does not run, so there is no waiting for it")
		c.wait(c.all)
	},
	"cudaDeviceEnablePeerAccess": func(c *call) {
		c.checkDevice(c.Int(0))
		c.checkFlags(1, 0)
		c.refusePeer(errPeerUnsupported, c.Int(0))
	},
	"cudaDeviceDisablePeerAccess": func(c *call) { c.refusePeer(errPeerNotEnabled, c.Int(0)) },
	"cudaDeviceGetP2PAttribute":   func(c *call) { c.refusePeer(errInvalidDevice, cmp.Or(c.Int(2), c.Int(3))) },
}

func (c *call) checkDevice(number int64) {
	if number != 0 {
		panic(c.refuse(errInvalidDevice, "there is no device %d; the only GPU is device 0", number))
	}
}

func (c *call) initDevice() {
	const flagsAreValid = 1
	if c.checkDevice(c.Int(0)); c.Int(2)&flagsAreValid != 0 {
		c.setFlags(1)
	}
}

func (c *call) refusePeer(result code, peer int64) {
	c.checkDevice(peer)
	panic(c.refuse(result, "a device is not its own peer"))
}

func (c *call) setValidDevices() {
	c.require(c.Int(1) == 0 || c.Int(1) == 1, "there is one GPU, not %d", c.Int(1))
	if c.Int(1) == 1 {
		c.checkDevice(c.object(0).number())
	}
}

func (c *call) getProperties() {
	c.checkDevice(c.Int(1))
	v := c.blank(0)
	for _, field := range v.t.Record.Fields {
		for i, n := range device.Property(field.Name) {
			v.at(field.Name).index(i).set(n)
		}
	}
	copy(v.at("name").data, device.Name)
	copy(v.at("uuid").data, device.UUID)
	c.putValue(0, v)
}

func (c *call) getAttribute() {
	c.checkDevice(c.Int(2))
	n, ok := device.Attribute(c.Int(1))
	if !ok {
		panic(c.refuse(errInvalidValue, "%s is not an attribute", c.argument(1)))
	}
	c.put(0, n)
}

func (c *call) getBusID() {
	c.checkDevice(c.Int(2))
	c.require(c.Int(1) > int64(len(device.BusID)), "the id needs %d bytes", len(device.BusID)+1)
	c.Write(c.result(0), []byte(device.BusID+"\x00"))
}

func (c *call) findByBusID() {
	if id := c.ReadString(c.Pointer(1), -1); !strings.Contains(id, ":") || !strings.Contains(device.BusID, id) {
		panic(c.refuse(errInvalidDevice, "the only GPU is at %s", device.BusID))
	}
	c.put(0, 0)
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
func (c *call) reset() {
	c.checkNotInCallback()
	c.await(c.all)
	for a := range c.graphOwned {
		a.Freed = false
	}
	c.Charge(int64(len(c.Memory().Table())))
	for _, a := range c.Memory().Table() {
		if first, ok := c.firstValues[a]; ok {
			c.chargeBytes(a.Size)
			clear(a.Data[copy(a.Data, first):])
		} else if freer := c.libc.FreerOf(a); !a.Freed && freer != "" && freer != libc.Free {
			c.libc.Release(c.Call, a)
		}
		if c.registered[a] != nil {
			c.setRegistered(a, nil)
		}
	}
	c.Memory().Release(c.recordBytes)
	faulted := c.fault != success
	if c.context = newContext(); faulted {
		c.fault, c.sticky = errUnavailable, errUnavailable // only a new process mends a fault
	}
	c.libc.ResetKernelHeap()
}
