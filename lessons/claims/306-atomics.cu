// Bins of its own spare a block the queues for the global ones.
#include "timing.h"

namespace solution {
#include "../course/306-atomics/solution.cu"
}

__global__ void direct(int *in, int *bins, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[in[i]], 1);
}

int main() {
    int n = 1 << 25;
    int *in = numbers<int>(n, 10), *bins = numbers<int>(10);
    timed("global atomics", [&] { direct<<<1056, 256>>>(in, bins, n); });
    timed("privatised", [&] { solution::histogram<<<1056, 256>>>(in, bins, n); });
}
