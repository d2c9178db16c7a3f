// curand_init is slow beside curand_uniform.
#include "timing.h"
#include <curand_kernel.h>

__global__ void darts(float *out, int starts, int draws) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int seed = 0; seed < starts; seed++) {
        curandState state;
        curand_init(seed, i, 0, &state);
        for (int d = 0; d < draws; d++) sum += curand_uniform(&state);
    }
    out[i] = sum;
}

int main() {
    float *out = numbers<float>(65536);
    timed("curand_init for each of 20 numbers", [&] { darts<<<256, 256>>>(out, 20, 1); });
    timed("curand_init once", [&] { darts<<<256, 256>>>(out, 1, 20); });
}
