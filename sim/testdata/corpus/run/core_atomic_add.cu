// Adds atomically to every type that atomicAdd takes, in global, shared and managed memory.
#include <stdio.h>

struct Totals { int whole; unsigned wrapped; unsigned long long wide; float real; double precise; };
__device__ Totals totals;
__managed__ int tickets, seen[300], bins[5];

__global__ void gather(int n) {
    __shared__ unsigned local[5];
    __shared__ float part;
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (threadIdx.x < 5) local[threadIdx.x] = 0;
    if (threadIdx.x == 0) part = 0;
    __syncthreads();
    if (i < n) {
        atomicAdd(&totals.whole, i % 2 ? -i : 2 * i);
        atomicAdd(&totals.wrapped, 0x7FFFFFF1);
        atomicAdd(&totals.wide, 1ULL << (i % 50));
        atomicAdd(&totals.precise, i / 8.0f);
        atomicAdd(&part, 0.25);
        atomicAdd(local + i * i % 5, 1);
        seen[atomicAdd(&tickets, 1)]++;
    }
    __syncthreads();
    if (threadIdx.x < 5) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
    if (threadIdx.x == 0) atomicAdd(&totals.real, part);
}

int main() {
    gather<<<4, 77>>>(300);
    cudaDeviceSynchronize();
    Totals t;
    cudaMemcpyFromSymbol(&t, totals, sizeof t);
    int once = 0;
    for (int i = 0; i < 300; i++) once += seen[i] == 1;
    printf("%d %u %llu %.2f %.3f\n", t.whole, t.wrapped, t.wide, t.real, t.precise);
    printf("%d tickets, %d used once; bins %d %d %d %d %d\n", tickets, once, bins[0], bins[1], bins[2], bins[3], bins[4]);
}
