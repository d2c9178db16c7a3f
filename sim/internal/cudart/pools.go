package cudart

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// pool counts the memory of stream-ordered allocations. Each still has bytes of
// its own, so that a stale pointer never reaches a newer allocation.
type pool struct {
	handle     uint64
	maxBytes   int64 // 0 for no limit
	attributes [usedHigh + 1]int64
}

func (*pool) sort() sort {
	return sort{"pool", "get one from cudaDeviceGetDefaultMemPool or cudaMemPoolCreate", errInvalidValue}
}

// The values of cudaMemPoolAttr. The three before these are switches, each an int.
const (
	releaseThreshold = 4 + iota
	reservedNow
	reservedHigh
	usedNow
	usedHigh
)

type pools struct {
	// standard is nil until it is needed, and chosen unless the program sets one.
	standard, chosen *pool
	of               map[*memory.Allocation]*pool
	// slack are those with memory to give back at the next wait.
	slack []*pool
}

var poolFunctions = table{
	"cudaMallocAsync":             func(c *call) { c.allocateIn(c.currentPool(), c.openStream(2)) },
	"cudaMallocFromPoolAsync":     func(c *call) { c.allocateIn(get[*pool](c, 2), c.openStream(3)) },
	"cudaFreeAsync":               unlessNull((*call).freeAsync),
	"cudaDeviceGetDefaultMemPool": func(c *call) { c.putPool(c.standardPool()) },
	"cudaDeviceGetMemPool":        func(c *call) { c.putPool(c.currentPool()) },
	"cudaDeviceSetMemPool": func(c *call) {
		c.checkDevice(c.Int(0))
		c.pools.chosen = get[*pool](c, 1)
	},
	"cudaMemPoolCreate":       (*call).createPool,
	"cudaMemPoolDestroy":      (*call).destroyPool,
	"cudaMemPoolTrimTo":       func(c *call) { get[*pool](c, 0).trim(c.Args[1]) },
	"cudaMemPoolGetAttribute": (*call).getPoolAttribute,
	"cudaMemPoolSetAttribute": (*call).setPoolAttribute,
	"cudaMemPoolSetAccess":    (*call).setPoolAccess,
	"cudaMemPoolGetAccess": func(c *call) {
		get[*pool](c, 1)
		c.checkDevice(c.object(2).int("id"))
		c.put(0, readAndWrite)
	},
}

// The values of cudaMemAccessFlags.
const noAccess, readAccess, readAndWrite = 0, 1, 3

// setPoolAccess can change nothing, since the one device always reaches its own pools.
func (c *call) setPoolAccess() {
	get[*pool](c, 0)
	for i := range c.size(2) {
		access := c.element(c.Pointer(1), c.Types[1].Elem, i)
		c.checkDevice(access.int("location.id"))
		switch access.int("flags") {
		case noAccess:
			panic(c.refuse(errInvalidDevice, "a device cannot be kept from its own pool"))
		case readAccess:
			panic(c.refuse(errNotSupported, "a pool cannot be for reading only"))
		}
		c.require(access.int("flags") == readAndWrite, "%d is not one of cudaMemAccessFlags", access.int("flags"))
	}
}

func (c *call) newPool() *pool {
	p := &pool{attributes: [...]int64{1: 1, 2: 1, 3: 1, usedHigh: 0}}
	p.handle = c.register(p)
	return p
}

func (c *call) standardPool() *pool {
	if c.pools.standard == nil {
		c.pools.standard = c.newPool()
	}
	return c.pools.standard
}

func (c *call) currentPool() *pool { return cmp.Or(c.pools.chosen, c.standardPool()) }

func (c *call) putPool(p *pool) {
	c.checkDevice(c.Int(1))
	c.put(0, int64(p.handle))
}

func (c *call) checkPoolProps(props value) {
	const pinned = 1 // cudaMemAllocationTypePinned
	c.require(props.int("allocType") == pinned, "allocType must be cudaMemAllocationTypePinned")
	if props.int("location.type") > int64(deviceLocation) {
		libc.Unsupported(c.Call, "pools of host memory")
	}
	c.require(props.int("location.type") == int64(deviceLocation) && props.int("location.id") == 0, "the location must be device 0")
}

func (c *call) createPool() {
	c.result(0)
	props := c.object(1)
	c.checkPoolProps(props)
	p := c.newPool()
	p.maxBytes = amount.RoundUp(props.size("maxSize"), device.PoolStep)
	c.put(0, int64(p.handle))
}

func (c *call) destroyPool() {
	p := get[*pool](c, 0)
	c.require(p != c.pools.standard, "the default pool cannot be destroyed")
	if c.forget(p.handle); p == c.pools.chosen {
		c.pools.chosen = nil
	}
}

func (c *call) allocateIn(p *pool, s *stream) {
	if s.capture != nil {
		if a := c.allocate(memory.Device, c.size(1)); a != nil {
			c.submit(s, c.newGraphAllocation(s.capture.graph, a))
		}
		return
	}
	counts := &p.attributes
	if p.maxBytes > 0 && c.size(1) > p.maxBytes-counts[usedNow] {
		panic(c.refuse(errMemoryAllocation, "the pool may hold %d bytes, and %d are in use", p.maxBytes, counts[usedNow]))
	}
	if a := c.allocateNow(memory.Device, c.size(1)); a != nil {
		c.pools.of[a] = p
		counts[usedNow] += a.Size
		counts[reservedNow] = max(counts[reservedNow], amount.RoundUp(counts[usedNow], device.PoolStep))
		counts[usedHigh], counts[reservedHigh] = max(counts[usedHigh], counts[usedNow]), max(counts[reservedHigh], counts[reservedNow])
	}
}

// release is the work of freeing memory in a stream's order.
type release struct {
	allocation *memory.Allocation
	at         source.Span
}

func (release) nodeType() nodeType { return freeNode }

func (r release) perform(c *call, _ *operation) {
	if !r.allocation.Freed {
		c.watchFree(r.allocation, r.at)
		c.free(r.allocation, r.at)
	}
}

func (c *call) freeAsync() {
	s := c.openStream(1)
	if s.capture != nil {
		c.submit(s, c.readGraphFree(s.capture.graph, 0))
		return
	}
	a := c.freeable(libc.DeviceFree)
	if a.Space == memory.Managed {
		panic(c.refuse(errNotSupported, "managed memory is freed with cudaFree"))
	}
	c.submit(s, release{a, c.Span()})
}

func (c *call) leavePool(a *memory.Allocation) {
	if p := c.pools.of[a]; p != nil {
		delete(c.pools.of, a)
		if p.attributes[usedNow] -= a.Size; !slices.Contains(c.pools.slack, p) {
			c.pools.slack = append(c.pools.slack, p)
		}
	}
}

// trim gives back what is not in use, beyond so many bytes.
func (p *pool) trim(keep uint64) {
	needed := max(p.attributes[usedNow], int64(min(keep, device.GlobalBytes)))
	p.attributes[reservedNow] = min(p.attributes[reservedNow], amount.RoundUp(needed, device.PoolStep))
}

func (c *call) trimPools() {
	for _, p := range c.pools.slack {
		p.trim(uint64(p.attributes[releaseThreshold]))
	}
	c.pools.slack = nil
}

// poolAttribute is the attribute that the first two arguments name, and its size in the program.
func (c *call) poolAttribute() (attribute *int64, size int64) {
	p := get[*pool](c, 0)
	c.require(c.Int(1) >= 1 && c.Int(1) <= usedHigh, "%d is not an attribute of a pool", c.Int(1))
	return &p.attributes[c.Int(1)], 4 + 4*bit(c.Int(1) >= releaseThreshold)
}

func (c *call) getPoolAttribute() {
	attribute, size := c.poolAttribute()
	libc.Store(c.Call, c.result(2), size, uint64(*attribute))
}

func (c *call) setPoolAttribute() {
	attribute, size := c.poolAttribute()
	n := int64(bytecode.Decode(c.Read(c.result(2), size)))
	c.require(c.Int(1) != usedNow && c.Int(1) != reservedNow, "this count can only be read")
	c.require(c.Int(1) <= releaseThreshold || n == 0, "a high mark can only be set to 0")
	*attribute = n
}
