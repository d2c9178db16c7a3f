// What the trip and the start cost.
#include "timing.h"

namespace start {
#include "../course/401-when-a-gpu-does-not-pay/start.cu"
}
namespace solution {
#include "../course/401-when-a-gpu-does-not-pay/solution.cu"
}

__global__ void addOne(int *x) { x[blockIdx.x * blockDim.x + threadIdx.x]++; }
__global__ void nothing() {}

int main() {
    const int n = 1 << 24, bytes = n * sizeof(int);
    int *host = (int *)calloc(n, sizeof(int)), *pinned, *device = numbers<int>(n), *big = numbers<int>(1 << 29);
    cudaMallocHost(&pinned, bytes);
    timed("10 steps, copying at each", [&] { start::simulate(host, n, 10); });
    timed("10 steps, copying once", [&] { solution::simulate(host, n, 10); });
    timed("add 1 on the GPU, with the trip", [&] {
        cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
        addOne<<<n / 256, 256>>>(device);
        cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
    });
    timed("add 1 on the CPU", [&] {
        for (int i = 0; i < n; i++) host[i]++;
    });
    timed("upload 0.067 GB", [&] { cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice); });
    timed("upload 0.067 GB, pinned", [&] { cudaMemcpy(device, pinned, bytes, cudaMemcpyHostToDevice); });
    timed("read and write 2.15 GB on the GPU", [&] { cudaMemcpy(big + (1 << 28), big, 1 << 30, cudaMemcpyDeviceToDevice); });
    timed("1,000 empty launches", [&] {
        for (int i = 0; i < 1000; i++) nothing<<<1, 1>>>();
    });
    timed("1,000 uploads of 4 bytes", [&] {
        for (int i = 0; i < 1000; i++) cudaMemcpy(device, host, 4, cudaMemcpyHostToDevice);
    });
}
