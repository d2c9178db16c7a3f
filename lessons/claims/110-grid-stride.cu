// A grid-stride loop beats one unbroken piece for each thread.
#include "timing.h"

namespace solution {
#include "../course/110-grid-stride/solution.cu"
}

__global__ void pieces(float a, float *x, float *y, int n) {
    int threads = gridDim.x * blockDim.x, each = (n + threads - 1) / threads;
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int i = first; i < first + each && i < n; i++) y[i] = a * x[i] + y[i];
}

int main() {
    int n = 1 << 26;
    float *x = numbers<float>(n), *y = numbers<float>(n);
    timed("one piece a thread", [&] { pieces<<<1056, 256>>>(2, x, y, n); });
    timed("grid-stride", [&] { solution::saxpy<<<1056, 256>>>(2, x, y, n); });
}
