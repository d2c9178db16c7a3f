// Package race finds pairs of accesses that nothing puts in order: between lanes,
// warps and blocks, between streams, and between the host and the GPU. It goes by
// happens-before, so the order that the run happened to take does not matter.
//
// Each piece of memory keeps a stamp of its last write and of two reads. A stamp
// names a thread, a place in the source, and a time, which moves on at every event
// that can give order. Where order is costly to follow exactly, the detector
// assumes it, since a false alarm does more harm than a miss.
package race

import (
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Config connects a Detector to its run.
type Config struct {
	Memory *memory.Memory
	Found  func(*Conflict)
	// TooLarge hears of memory that is no longer watched, because its stamps would pass the memory limit.
	TooLarge func(*memory.Allocation)
	// TooMany hears once that no further site can be watched.
	TooMany func()
}

// Detector follows one run.
type Detector struct {
	config Config
	now    time
	sites  []Site
	siteAt map[Site]SiteID
	full   bool // whether a site has been turned away
	timeline

	// op and block are what is running, and are nil for the host.
	op    *Operation
	block *Block
	// Stamps before horizon are in order with the running operation.
	horizon time
	// floor is the same for the access at hand. In shared memory it is the block's last barrier.
	floor  time
	access Access
	// warmed keeps the compiler from dropping the loads of layer.warm.
	warmed stamp
	// journal is nil unless one is being kept. replayed stands for each block of one that is replayed.
	journal  *Journal
	replayed Block
}

// New makes a detector.
func New(config Config) *Detector {
	return &Detector{config: config, now: 1, sites: []Site{{}}, siteAt: map[Site]SiteID{}}
}

func (d *Detector) tick() time {
	d.now++
	return d.now
}

// Action is what an access does.
type Action uint8

// The actions. The atomic ones come last.
const (
	Read Action = iota
	Write
	Accumulate // an atomic whose every use changes the value, such as atomicAdd
	Improve    // one that a program may test for first, such as atomicMax
	Swap       // atomicCAS
)

// Atomic reports whether the action is one.
func (a Action) Atomic() bool { return a >= Accumulate }

// Site is a place in the source that makes accesses.
type Site struct {
	Span    source.Span
	Element *types.Type // nil for a library function
	Action  Action
	// Tested marks a read in a condition, and Polls a volatile one in a loop that may wait for it.
	Volatile, Tested, Polls bool
	// Marks is set for a test that guards only plain stores, so that no harm comes of two threads passing it.
	Marks bool
	// Uniform marks a write of one value by a whole warp.
	Uniform bool
	// Equals and Becomes are as in bytecode.Role.
	Equals, Becomes string
}

// SiteID stands for a Site. Zero is none.
type SiteID uint16

// MostSites is how many a stamp can name.
const MostSites = 1<<siteBits - 1

// Intern numbers a site. Past MostSites it gives zero, and such accesses go unwatched.
func (d *Detector) Intern(site Site) SiteID {
	switch {
	case d.siteAt[site] != 0 || d.full:
	case len(d.sites) <= MostSites:
		d.siteAt[site], d.sites = SiteID(len(d.sites)), append(d.sites, site)
	default:
		d.full = true
		d.config.TooMany()
	}
	return d.siteAt[site]
}

// Access is some neighbouring threads' use of one allocation, just before it is made.
type Access struct {
	*memory.Allocation
	Site SiteID
	// Thread is the first of Count. Each uses Bytes bytes: all at Offset, or if Spread, one after another from there.
	Thread, Count int
	Offset, Bytes int64
	Spread        bool
	Values        Values
}

// Stretch is some lanes of a warp from Lane on, which use memory as an Access does.
type Stretch struct {
	Offset      int64
	Lane, Count uint8
	Spread      bool
}

// Bytes is how many it covers, if a lane uses so many.
func (s *Stretch) Bytes(each int64) int64 {
	if s.Spread {
		return each * int64(s.Count)
	}
	return each
}

// Values gives the bytes that a thread of the running warp is about to write, or nil.
type Values interface{ Writing(thread int) []byte }

// Party is one side of a conflict.
type Party struct {
	Site
	// Op is nil for the host. Block and Thread are set if it is a launch.
	Op     *Operation
	Block  int64
	Thread int
}

// Gap says how far apart the parties of a conflict are.
type Gap uint8

// The gaps.
const (
	Lanes Gap = iota
	Warps
	Blocks
	Streams
	Host
)

// Conflict is two accesses of one byte, of which the run made First first.
type Conflict struct {
	Allocation    *memory.Allocation
	Offset        int64
	First, Second Party
	Gap           Gap
	// Unfenced is set if an atomic or a flag would order the two, given a fence.
	Unfenced bool
	// Spread is set if the second's neighbouring threads use the neighbouring elements.
	Spread bool
}
