// Every launch is observed anyway, so there is nothing to start or stop.
#pragma once
#include <driver_types.h>

inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }
