package device

// property is a field of cudaDeviceProp, an attribute, or both.
type property struct {
	field string
	// attribute is the cudaDeviceAttr of the first value, or 0. Those of the
	// other values follow it.
	attribute int64
	values    []int64
}

func is(field string, attribute int64, values ...int64) property {
	return property{field, attribute, values}
}

var maxBlock, maxGrid = MaxBlock(), MaxGrid()

var properties = []property{
	is("maxThreadsPerBlock", 1, ThreadsPerBlock),
	is("maxThreadsDim", 2, maxBlock[:]...),
	is("maxGridSize", 5, maxGrid[:]...),
	is("sharedMemPerBlock", 8, SharedPerBlock),
	is("totalConstMem", 9, ConstantBytes),
	is("warpSize", 10, WarpSize),
	is("memPitch", 11, MaxPitch),
	is("regsPerBlock", 12, RegistersPerSM),
	is("", 13, ClockKHz),
	is("textureAlignment", 14, 512),
	is("", 15, 1), // copies overlap kernels
	is("multiProcessorCount", 16, SMs),
	is("", 17, 0), // kernels have no time limit
	is("integrated", 18, 0),
	is("canMapHostMemory", 19, 1),
	is("", 20, 0), // the default compute mode
	is("maxTexture1D", 21, 131072),
	is("maxTexture2D", 22, 131072, 65536),
	is("maxTexture3D", 24, 16384, 16384, 16384),
	is("maxTexture2DLayered", 27, 32768, 32768, 2048),
	is("surfaceAlignment", 30, 512),
	is("concurrentKernels", 31, 1),
	is("ECCEnabled", 32, 1),
	is("pciBusID", 33, 1),
	is("pciDeviceID", 34, 0),
	is("tccDriver", 35, 0),
	is("", 36, 2_619_000), // the memory's clock, in kHz
	is("memoryBusWidth", 37, 5120),
	is("l2CacheSize", 38, 50<<20),
	is("maxThreadsPerMultiProcessor", 39, ThreadsPerSM),
	is("asyncEngineCount", 40, 3),
	is("unifiedAddressing", 41, 1),
	is("maxTexture1DLayered", 42, 32768, 2048),
	is("pciDomainID", 50, 0),
	is("texturePitchAlignment", 51, 32),
	is("major", 75, Major),
	is("minor", 76, Minor),
	is("streamPrioritiesSupported", 78, 1),
	is("globalL1CacheSupported", 79, 1),
	is("localL1CacheSupported", 80, 1),
	is("sharedMemPerMultiprocessor", 81, SharedPerSM),
	is("regsPerMultiprocessor", 82, RegistersPerSM),
	is("managedMemory", 83, 1),
	is("isMultiGpuBoard", 84, 0),
	is("pageableMemoryAccess", 88, 0),
	is("concurrentManagedAccess", 89, 1),
	is("computePreemptionSupported", 90, 1),
	is("cooperativeLaunch", 95, 1),
	is("sharedMemPerBlockOptin", 97, SharedPerBlockOptIn),
	is("maxBlocksPerMultiProcessor", 106, BlocksPerSM),
	is("persistingL2CacheMaxSize", 108, 32_768_000),
	is("reservedSharedMemPerBlock", 111, SharedReservedPerBlock),
	is("memoryPoolsSupported", 115, 1),
	is("totalGlobalMem", 0, GlobalBytes),
}

// Property is the value of a numeric field of cudaDeviceProp, or the values of
// an array. It is nil for any other name. Do not change it.
func Property(field string) []int64 {
	for _, p := range properties {
		if p.field == field {
			return p.values
		}
	}
	return nil
}

// LastAttribute is the greatest cudaDeviceAttr of CUDA 13.
const LastAttribute = 147

// Attribute is the value of a cudaDeviceAttr, if it is among those described.
func Attribute(attribute int64) (value int64, ok bool) {
	for _, p := range properties {
		if i := attribute - p.attribute; p.attribute != 0 && i >= 0 && i < int64(len(p.values)) {
			return p.values[i], true
		}
	}
	return 0, false
}
