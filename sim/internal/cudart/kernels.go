package cudart

import (
	"cmp"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

var kernelFunctions = table{
	"cudaFuncGetAttributes":  onKernel(1, (*call).getKernelAttributes),
	"cudaFuncSetAttribute":   onKernel(0, (*call).setKernelAttribute),
	"cudaFuncSetCacheConfig": onKernel(0, func(c *call, _ *native.Kernel) code { return c.checkFlags(1, cacheConfigs) }),

	"cudaOccupancyMaxActiveBlocksPerMultiprocessor": onKernel(1, (*call).maxActiveBlocks),
	"cudaOccupancyMaxPotentialBlockSize":            onKernel(2, (*call).bestBlockSize),
}

// onKernel gives a function the kernel that an argument points to.
func onKernel(i int, f func(c *call, k *native.Kernel) code) function {
	return func(c *call) code {
		if k := c.Kernel(c.Pointer(i)); k != nil {
			return f(c, k)
		}
		return c.refuse(errInvalidHandle, "%s is not a kernel", c.argument(i))
	}
}

func mostThreads(k *native.Kernel) int64 {
	return int64(min(cmp.Or(k.Func.MaxThreads, device.ThreadsPerBlock), device.ThreadsPerBlock))
}

// dynamicLimit is the most dynamic shared memory that a kernel may be launched with.
func (c *call) dynamicLimit(k *native.Kernel) int64 {
	if limit, ok := c.dynamicLimits[k.Func]; ok {
		return limit
	}
	return max(0, device.SharedPerBlock-k.SharedBytes)
}

// assumedRegisters is the most that a thread can have at full occupancy.
const assumedRegisters = device.RegistersPerSM / device.ThreadsPerSM

func (c *call) getKernelAttributes(k *native.Kernel) code {
	var constantBytes int64
	for a := range c.firstValues {
		if a.Space == memory.Constant {
			constantBytes += a.Size
		}
	}
	return c.putFields(map[string]int64{
		"sharedSizeBytes":           k.SharedBytes,
		"constSizeBytes":            constantBytes,
		"localSizeBytes":            k.LocalBytes,
		"maxThreadsPerBlock":        mostThreads(k),
		"numRegs":                   assumedRegisters,
		"ptxVersion":                10*device.Major + device.Minor,
		"binaryVersion":             10*device.Major + device.Minor,
		"maxDynamicSharedSizeBytes": c.dynamicLimit(k),
	})
}

// The values of cudaFuncAttribute.
const (
	maxDynamicShared = 8
	sharedCarveout   = 9
)

func (c *call) setKernelAttribute(k *native.Kernel) code {
	least, most := int64(-1), int64(100)
	switch c.Int(1) {
	case maxDynamicShared:
		least, most = 0, device.SharedPerBlockOptIn-k.SharedBytes
	case sharedCarveout:
	default:
		return c.refuse(errInvalidValue, "%s is not an attribute that can be set", c.argument(1))
	}
	if c.Int(2) < least || c.Int(2) > most {
		return c.refuse(errInvalidValue, "%d is asked for, and %s allows from %d to %d", c.Int(2), k.Func.Name, least, most)
	}
	if c.Int(1) == maxDynamicShared {
		c.dynamicLimits[k.Func] = c.Int(2)
	}
	return success
}

func (c *call) residentBlocks(k *native.Kernel, threads, dynamicBytes int64) int64 {
	if threads > device.ThreadsPerBlock || dynamicBytes > c.dynamicLimit(k) {
		return 0
	}
	return device.ResidentBlocks(threads, k.SharedBytes+dynamicBytes)
}

func (c *call) maxActiveBlocks(k *native.Kernel) code {
	if c.Int(2) <= 0 {
		return c.refuse(errInvalidValue, "a block cannot have %d threads", c.Int(2))
	}
	return c.put(0, c.residentBlocks(k, c.Int(2), c.size(3)))
}

// bestBlockSize finds the largest block that keeps the most threads on an SM.
func (c *call) bestBlockSize(k *native.Kernel) code {
	limit := mostThreads(k)
	if c.Int(4) > 0 {
		limit = min(limit, c.Int(4))
	}
	var bestThreads, bestBlocks int64
	for warps := device.Warps(limit); warps > 0; warps-- {
		threads := min(warps*device.WarpSize, limit)
		if blocks := c.residentBlocks(k, threads, c.size(3)); blocks*threads > bestBlocks*bestThreads {
			bestThreads, bestBlocks = threads, blocks
		}
	}
	return c.putPair(bestBlocks*device.SMs, bestThreads)
}
