// Prints from a branch and from loops of different lengths within one warp.
#include <stdio.h>

__global__ void branches() {
    int t = threadIdx.x;
    if (t % 2 == 0) printf("even %d\n", t);
    printf("after %d\n", t);
}

__global__ void loops() {
    for (int i = 0; i <= threadIdx.x; i++) printf("thread %d round %d\n", threadIdx.x, i);
}

__global__ void plane() { printf("(%d,%d,%d) of (%d,%d,%d)\n", threadIdx.x, threadIdx.y, threadIdx.z, blockDim.x, blockDim.y, blockDim.z); }

int main() {
    plane<<<1, dim3(2, 2, 2)>>>();
    loops<<<1, 3>>>();
    branches<<<1, 4>>>();
    cudaDeviceSynchronize();
}
