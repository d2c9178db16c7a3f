// Shows which calls still work after a kernel has faulted, and what cudaDeviceReset mends.
#include <cstdio>

#define SHOW(call) printf("%-62s %d\n", #call, (int)(call))

__device__ int counter = 5;
__global__ void store(int *p)
{
    printf("device: before the store\n");
    *p = counter++;
}

int main()
{
    int *d, *pinned, n = 0;
    size_t freeBytes, total;
    cudaDeviceProp prop;
    cudaEvent_t event;
    cudaStream_t stream;
    cudaMalloc(&d, 4);
    store<<<1, 1>>>(d);
    SHOW(cudaDeviceReset());
    SHOW(cudaFree(d));
    SHOW(cudaMemcpyFromSymbol(&n, counter, 4));
    printf("counter %d\n", n);
    SHOW(cudaGetLastError());

    cudaMallocHost(&pinned, 4);
    cudaEventCreate(&event);
    store<<<1, 1>>>(nullptr);
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetDeviceCount(&n));
    SHOW(cudaGetDevice(&n));
    SHOW(cudaSetDevice(0));
    SHOW(cudaGetDeviceProperties(&prop, 0));
    SHOW(cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 0));
    SHOW(cudaRuntimeGetVersion(&n));
    SHOW(cudaMemGetInfo(&freeBytes, &total));
    SHOW(cudaEventRecord(event));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaStreamCreate(&stream));
    SHOW(cudaFree(nullptr));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaDeviceReset());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&d, 4));
    SHOW(cudaDeviceSynchronize());
    return 0;
}
