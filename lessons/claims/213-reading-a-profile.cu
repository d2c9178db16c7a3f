// Each of two plain copies costs more than the square root.
#include "timing.h"

namespace start {
#include "../course/213-reading-a-profile/start.cu"
}
namespace solution {
#include "../course/213-reading-a-profile/solution.cu"
}

// The starter, with one cost or another taken out.
template <bool Root, bool Coalesced, int Width> __global__ void combine(float *in, float *out) {
    __shared__ float tile[32][Width];
    int x = threadIdx.x, y = threadIdx.y;
    int first = blockIdx.x * 32 * 32;
    tile[y][x] = in[first + (Coalesced ? y * 32 + x : x * 32 + y)];
    __syncthreads();
    float p = tile[y][x], q = tile[x][y];
    out[first + y * 32 + x] = Root ? sqrtf(p * p + q * q) : p + q;
}

int main() {
    int blocks = 32768;
    dim3 threads(32, 32);
    float *in = numbers<float>(blocks * 1024), *out = numbers<float>(blocks * 1024);
    timed("the starter", [&] { start::combine<<<blocks, threads>>>(in, out); });
    timed("without the root", [&] { combine<false, false, 32><<<blocks, threads>>>(in, out); });
    timed("the read coalesced", [&] { combine<true, true, 32><<<blocks, threads>>>(in, out); });
    timed("the tile padded", [&] { combine<true, false, 33><<<blocks, threads>>>(in, out); });
    timed("both mended", [&] { solution::combine<<<blocks, threads>>>(in, out); });
}
