package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

// Managed memory is never paged here, so hints about it are only checked, and kept to be read back.
var managedFunctions = table{
	"cudaMemAdvise":            (*call).advise,
	"cudaMemPrefetchAsync":     (*call).prefetch,
	"cudaMemRangeGetAttribute": (*call).rangeAttribute,
	"cudaStreamAttachMemAsync": (*call).attach,
}

// The flags that say who may reach managed memory.
const (
	attachGlobal = 1
	attachHost   = 2
	attachSingle = 4
)

// place is a cudaMemLocationType. With one GPU, that says all.
type place int8

const (
	nowhere place = iota
	deviceLocation
	hostLocation
	numaNode
	nearestNumaNode
)

const noDevice = -2 // cudaInvalidDeviceId

// id is the place as a device's number.
func (p place) id() int64 { return [...]int64{noDevice, 0, -1}[min(p, hostLocation)] }

// locationID is the place as the id of a cudaMemLocation, in which the host has one NUMA node.
func (p place) locationID() int64 {
	if p >= numaNode {
		return 0
	}
	return p.id()
}

// pageHints is what a program has said of one page, by the numbers below. A switch is nowhere when off.
type pageHints [hintKinds]place

const (
	readMostly = iota
	preferred
	accessedByDevice
	accessedByHost
	prefetched
	hintKinds
)

const pageBytes = 4096

// pages has the hints for the range that a pointer argument and the count after it describe.
func (c *call) pages(i int) []pageHints {
	a, offset, n := c.pointee(i), c.Pointer(i).Offset(), c.size(i+1)
	if c.typeOf(a) != managedMemory || n == 0 || !a.Holds(offset, n) {
		panic(c.refuse(errInvalidValue, "%s does not point to %s bytes of managed memory", c.argument(i), libc.SizeText(n)))
	}
	if c.hints[a] == nil {
		c.hints[a] = make([]pageHints, a.Size/pageBytes+1)
	}
	c.Charge(n / pageBytes)
	return c.hints[a][offset/pageBytes : (offset+n-1)/pageBytes+1]
}

// place is a cudaMemLocation argument. A device that does not exist gives the code.
func (c *call) place(i int, noSuchDevice code) place {
	location := c.object(i)
	kind, id := location.int("type"), location.int("id")
	c.require(kind > 0 && kind <= int64(nearestNumaNode), "the location's type must be cudaMemLocationTypeDevice or cudaMemLocationTypeHost")
	if kind == int64(deviceLocation) && id != 0 {
		panic(c.refuse(noSuchDevice, "there is no device %d; the GPU is device 0, and the host is cudaMemLocationTypeHost", id))
	}
	return place(kind)
}

func setHint(pages []pageHints, hint int64, to place) {
	for i := range pages {
		pages[i][hint] = to
	}
}

// advise relies on cudaMemoryAdvise counting from 1 in pairs, each a Set and an Unset.
func (c *call) advise() {
	pages, advice := c.pages(0), c.Int(2)
	c.require(advice >= 1 && advice <= 6, "%d is not advice", advice)
	hint, where := (advice-1)/2, c.place(3, errInvalidValue)
	c.require(hint != accessedByDevice || where < numaNode, "memory is accessed by a device or by the host, not by a part of the host")
	switch {
	case hint == readMostly:
		where = deviceLocation
	case where >= numaNode: // the recorded host takes this advice and keeps none of it
		where = nowhere
	case hint == accessedByDevice && where == hostLocation:
		hint = accessedByHost
	}
	setHint(pages, hint, where*place(advice%2))
}

func (c *call) prefetch() {
	c.liveStream(4)
	c.checkFlags(3, 0)
	setHint(c.pages(0), prefetched, c.place(2, errInvalidDevice))
}

func (c *call) rangeAttribute() {
	const accessedBy = 3 // the one cudaMemRangeAttribute that is a list
	pages, attribute := c.pages(3), c.Int(2)
	agreed := func(hint int) place {
		if slices.ContainsFunc(pages, func(page pageHints) bool { return page[hint] != pages[0][hint] }) {
			return nowhere
		}
		return pages[0][hint]
	}
	c.require(attribute >= 1 && attribute <= 8, "%d is not an attribute of a range", attribute)
	c.require(c.size(1) == 4 || attribute == accessedBy && c.size(1) > 0 && c.size(1)%4 == 0, "the answer takes 4 bytes")
	liked, fetched := agreed(preferred), agreed(prefetched)
	answers := []int64{[...]int64{1: int64(agreed(readMostly)), liked.id(), 0, fetched.id(), int64(liked), liked.id(), int64(fetched), fetched.locationID()}[attribute]}
	if attribute == accessedBy {
		answers = slices.DeleteFunc([]int64{agreed(accessedByHost).id(), agreed(accessedByDevice).id()}, func(id int64) bool { return id == noDevice })
	}
	for i := range c.size(1) / 4 {
		if c.Charge(callWork); i == int64(len(answers)) {
			answers = append(answers, noDevice)
		}
		libc.Store(c.Call, c.result(0).Add(4*i), 4, uint64(answers[i]))
	}
}

func (c *call) attach() {
	s, a, flags := c.liveStream(0), c.pointee(1), c.Int(3)
	if a == nil || a.Space != memory.Managed || c.Pointer(1) != a.Start() || c.size(2) != 0 && c.size(2) != a.Size {
		panic(c.refuse(errInvalidValue, "%s must be the whole of a managed allocation", c.argument(1)))
	}
	c.require(flags == attachGlobal || flags == attachHost || flags == attachSingle, "%d is not a cudaMemAttach flag", flags)
	c.require(flags != attachSingle || s != c.legacy, "memory cannot belong to the default stream alone")
}
