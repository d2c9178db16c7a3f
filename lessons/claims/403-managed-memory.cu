// Page faults make the first kernel to touch a large array many times slower.
#include "timing.h"
#include <string.h>

__global__ void twice(int *x) { x[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

int main() {
    int n = 1 << 24, *x;
    cudaMallocManaged(&x, n * sizeof(int));
    auto launch = [&] { twice<<<n / 256, 256>>>(x); };
    timed("the kernel, with its data in place", launch);
    memset(x, 1, n * sizeof(int));
    once("the kernel, with faults", launch);
    memset(x, 1, n * sizeof(int));
    once("a prefetch and the kernel", [&] {
        cudaMemPrefetchAsync(x, n * sizeof(int), {cudaMemLocationTypeDevice, 0}, 0);
        launch();
    });
}
