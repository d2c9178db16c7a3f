// Constant memory takes a turn for each address, and gains little on five weights.
#include "timing.h"

namespace start {
#include "../course/210-constant-memory/start.cu"
}
namespace solution {
#include "../course/210-constant-memory/solution.cu"
}

__constant__ float table[32];

__global__ void lookUp(float *out, int spread) {
    float sum = 0;
    for (int k = 0; k < 256; k++) sum += table[(k + spread * threadIdx.x) % 32];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main() {
    int n = 1 << 26;
    float *in = numbers<float>(n + 4), *out = numbers<float>(n), *five = numbers<float>(5);
    timed("one address a warp", [&] { lookUp<<<4096, 256>>>(out, 0); });
    timed("32 addresses a warp", [&] { lookUp<<<4096, 256>>>(out, 1); });
    timed("weights in global memory", [&] { start::convolve<<<n / 256, 256>>>(in, out, n, five); });
    timed("weights in constant memory", [&] { solution::convolve<<<n / 256, 256>>>(in, out, n); });
}
