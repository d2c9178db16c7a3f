// How long a read from each memory takes, and that a running sum is faster in a register than in global memory.
#include "timing.h"

namespace start {
#include "../course/203-memories/start.cu"
}
namespace solution {
#include "../course/203-memories/solution.cu"
}

const int reads = 4096;

// Each read needs the one before, so that none hides another's wait. The first lap warms the caches, if they have room.
__device__ void chase(const char *name, const unsigned *next) {
    unsigned at = 0;
    for (int i = 0; i < reads; i++) at = next[at];
    long long start = clock64();
    for (int i = 0; i < reads; i++) at = next[at];
    printf("%-44s %9lld ticks\n", name, (clock64() - start) / reads + (at == ~0u));
}

__global__ void chain(unsigned *next, unsigned n, unsigned step) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) next[i] = (i + step) % n;
}

__global__ void chaseShared() {
    __shared__ unsigned next[1024];
    for (int i = 0; i < 1024; i++) next[i] = (i + 32) % 1024;
    chase("a read from shared memory", next);
}

__global__ void chaseGlobal(unsigned *next, int layer) {
    chase(layer == 0 ? "a read from L1" : layer == 1 ? "a read from L2" : "a read from DRAM", next);
}

int main() {
    unsigned *next = numbers<unsigned>(1 << 28), sizes[] = {1024, reads * 32, 1 << 28};
    chaseShared<<<1, 1>>>();
    for (int layer = 0; layer < 3; layer++) {
        chain<<<1024, 256>>>(next, sizes[layer], 32);
        chaseGlobal<<<1, 1>>>(next, layer);
    }
    cudaDeviceSynchronize();

    int n = 1 << 18, days = 365;
    float *rain = numbers<float>(n * days), *total = numbers<float>(n);
    timed("sum in global memory", [&] { start::addUp<<<n / 256, 256>>>(rain, total, n, days); });
    timed("sum in a register", [&] { solution::addUp<<<n / 256, 256>>>(rain, total, n, days); });
}
