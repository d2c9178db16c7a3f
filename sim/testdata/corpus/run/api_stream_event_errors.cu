// Shows what streams, events, limits and kernel attributes answer, to good arguments and bad.
#include <cstdio>

#define SHOW(call) printf("%-78s %d\n", #call, (int)(call))

__global__ void idle() {}
__global__ void __launch_bounds__(128) bounded(int *out)
{
    __shared__ int cells[1000];
    cells[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (out) *out = cells[*out];
}
void plain() {}

int main()
{
    cudaEvent_t start, stop, untimed;
    cudaStream_t stream;
    float ms = -1;
    int a = -1, b = -1;
    unsigned flags;
    size_t value;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    SHOW(cudaEventCreateWithFlags(&untimed, 64));
    SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SHOW(cudaStreamCreateWithFlags(&stream, 8));
    SHOW(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
    SHOW(cudaStreamGetPriority(stream, &a));
    SHOW(cudaStreamGetFlags(stream, &flags));
    printf("priority %d, flags %u\n", a, flags);
    SHOW(cudaDeviceGetStreamPriorityRange(&a, &b));
    printf("priorities %d to %d\n", a, b);
    SHOW(cudaEventQuery(start));
    SHOW(cudaEventSynchronize(start));
    SHOW(cudaStreamWaitEvent(stream, start));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    printf("ms %.0f\n", ms);
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaEventDestroy(nullptr));
    SHOW(cudaStreamDestroy(0));
    cudaEventRecord(start);
    idle<<<1, 1>>>();
    cudaEventRecord(untimed);
    cudaEventRecord(stop);
    cudaDeviceSynchronize();
    SHOW(cudaEventElapsedTime(&ms, start, untimed));
    SHOW(cudaEventElapsedTime(nullptr, start, stop));
    SHOW(cudaEventElapsedTime(&ms, stop, start));
    printf("backwards is negative %d\n", ms < 0);
    SHOW(cudaStreamQuery(stream));

    for (int limit = 0; limit < 8; limit++) {
        value = 1;
        cudaError_t e = cudaDeviceGetLimit(&value, (cudaLimit)limit);
        printf("limit %d: %d, %zu\n", limit, (int)e, value);
    }
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    SHOW(cudaDeviceGetLimit(&value, cudaLimitMallocHeapSize));
    printf("heap %zu\n", value);
    SHOW(cudaDeviceGetAttribute(&a, (cudaDeviceAttr)9999, 0));
    SHOW(cudaDeviceGetAttribute(&a, cudaDevAttrWarpSize, -1));
    SHOW(cudaDeviceCanAccessPeer(&a, 0, 0));
    printf("peer %d\n", a);
    SHOW(cudaSetDeviceFlags(cudaDeviceMapHost));
    SHOW(cudaSetDeviceFlags(1 << 20));
    SHOW(cudaGetDeviceCount(nullptr));

    cudaFuncAttributes attr;
    SHOW(cudaFuncGetAttributes(&attr, plain));
    SHOW(cudaFuncGetAttributes(&attr, bounded));
    printf("shared %zu, dynamic %d, threads %d, ptx %d, binary %d\n", attr.sharedSizeBytes,
           attr.maxDynamicSharedSizeBytes, attr.maxThreadsPerBlock, attr.ptxVersion, attr.binaryVersion);
    SHOW(cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 * 1024));
    SHOW(cudaFuncSetAttribute(bounded, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    cudaGetLastError();
    bounded<<<1, 1, 48 * 1024 - 4000>>>(nullptr);
    SHOW(cudaGetLastError());
    bounded<<<1, 1, 48 * 1024 - 3999>>>(nullptr);
    SHOW(cudaGetLastError());
    SHOW(cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 100));
    bounded<<<1, 1, 101>>>(nullptr);
    SHOW(cudaGetLastError());
    int sizes[] = {0, 128, 256, 2048};
    for (int i = 0; i < 4; i++) {
        a = -1;
        cudaError_t e = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&a, bounded, sizes[i], 0);
        printf("%d threads: %d, %d blocks\n", sizes[i], (int)e, a);
    }
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&a, idle, 32, 60000));
    printf("%d blocks\n", a);
    SHOW(cudaOccupancyMaxPotentialBlockSize(&a, &b, bounded));
    printf("%d blocks of %d\n", a, b);
    SHOW(cudaOccupancyMaxPotentialBlockSize(&a, &b, idle, 0, 1000));
    printf("%d blocks of %d\n", a, b);
    return 0;
}
