#pragma once
#include <vector_types.h>

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
const int warpSize = 32;
