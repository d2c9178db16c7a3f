// Shuffles are a short cut beside shared memory and barriers.
#include "timing.h"

namespace solution {
#include "../course/307-shuffles/solution.cu"
}

__global__ void throughShared(float *in, float *out) {
    __shared__ float s[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    s[t] = in[i];
    __syncthreads();
    for (int gap = 16; gap > 0; gap /= 2) {
        if (t % 32 < gap) s[t] += s[t + gap];
        __syncthreads();
    }
    if (t % 32 == 0) out[i / 32] = s[t];
}

int main() {
    int n = 1 << 26;
    float *in = numbers<float>(n), *out = numbers<float>(n / 32);
    timed("shared memory and barriers", [&] { throughShared<<<n / 256, 256>>>(in, out); });
    timed("shuffles", [&] { solution::warpSums<<<n / 256, 256>>>(in, out, n); });
}
