// Package device describes the simulated GPU, an NVIDIA H100 80GB HBM3. It is
// the one place for its limits, properties and speeds.
package device

// Name is what the GPU calls itself.
const Name = "NVIDIA H100 80GB HBM3"

// The architecture.
const (
	Major    = 9
	Minor    = 0
	WarpSize = 32
	SMs      = 132
	ClockKHz = 1_980_000

	ThreadsPerBlock = 1024
	ThreadsPerSM    = 2048
	BlocksPerSM     = 32
	RegistersPerSM  = 65536

	SharedPerBlock         = 48 << 10
	SharedPerBlockOptIn    = 227 << 10
	SharedPerSM            = 228 << 10
	SharedReservedPerBlock = 1 << 10

	GlobalBytes = 85_017_493_504
	// ContextBytes is the part of global memory that the driver keeps for itself.
	ContextBytes  = 552_402_944
	ConstantBytes = 64 << 10
	// PitchAlignment is what cudaMallocPitch rounds each row up to.
	PitchAlignment = 512
	MaxPitch       = 1<<31 - 1

	// GreatestPriority is the most urgent stream priority; the least is 0.
	GreatestPriority = -5
)

// KernelHeapBytes is how much malloc may give to kernels, until a program raises it.
const KernelHeapBytes = 8 << 20

// NoLimit stands for a cudaLimit that the GPU does not have.
const NoLimit = -1

// Limits is the first value of each cudaLimit.
func Limits() []int64 {
	return []int64{1024, 8_650_752, KernelHeapBytes, NoLimit, 2048, 64, 9_830_400, SharedPerBlockOptIn}
}

// MaxBlock is the largest block in x, y and z.
func MaxBlock() [3]int64 { return [3]int64{1024, 1024, 64} }

// MaxGrid is the largest grid in x, y and z.
func MaxGrid() [3]int64 { return [3]int64{1<<31 - 1, 65535, 65535} }

// Warps is how many warps a block of so many threads has.
func Warps(threads int64) int64 { return (threads + WarpSize - 1) / WarpSize }

// ResidentBlocks is how many blocks of a legal size fit on one SM at once. It
// leaves out registers, which only a compiler for the GPU could count.
func ResidentBlocks(threads, sharedBytes int64) int64 {
	const granule = 128
	shared := (sharedBytes + SharedReservedPerBlock + granule - 1) / granule * granule
	return min(BlocksPerSM, ThreadsPerSM/WarpSize/Warps(threads), SharedPerSM/shared)
}

// Round figures for the simulated clock. A byte a nanosecond is 1 GB/s.
const (
	// CallNanoseconds is what a call of the runtime API costs the host.
	CallNanoseconds = 1000
	// StartNanoseconds is what any kernel or copy costs the GPU.
	StartNanoseconds = 2000

	PageableBytesPerNanosecond = 12
	PinnedBytesPerNanosecond   = 50
	DeviceBytesPerNanosecond   = 1300

	// BusyWarps is how many warps it takes to keep the GPU busy.
	BusyWarps = 8 * SMs
)
