package memory

// Pointer is a guest address: an allocation's id in the top 24 bits, and below
// it an offset that starts mid-range. It survives casts and copies like any
// number, and neither a[n] nor a[-1] lands in a neighbour. Every allocation
// starts at an address aligned for any type.
type Pointer uint64

// ID numbers an allocation. Zero is nothing, so small numbers lead nowhere.
type ID uint32

// The layout of a Pointer.
const (
	OffsetBits = 40
	// MaxSize is the size of the largest allocation that a Pointer can span.
	MaxSize = 1 << (OffsetBits - 1)
	maxID   = 1<<(64-OffsetBits) - 1
)

// Start is the address of the first byte of an allocation.
func (id ID) Start() Pointer { return Pointer(id)<<OffsetBits | MaxSize }

// ID is the allocation that p was derived from.
func (p Pointer) ID() ID { return ID(p >> OffsetBits) }

// Offset is how many bytes p lies after the start of its allocation.
func (p Pointer) Offset() int64 { return int64(p&(1<<OffsetBits-1)) - MaxSize }

// Add is the address n bytes further on.
func (p Pointer) Add(n int64) Pointer { return p + Pointer(n) }

// NearNull reports whether p is null, or an element or field counted from null.
func (p Pointer) NearNull() bool { return int64(p) > -1<<32 && int64(p) < 1<<36 }
