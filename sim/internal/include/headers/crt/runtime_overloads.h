// The C++ forms of the runtime API, which need no casts.
#pragma once
#include <cuda_runtime_api.h>

template <class T> __host__ __device__ cudaError_t cudaMalloc(T **devPtr, size_t size) { return cudaMalloc((void **)devPtr, size); }
template <class T> cudaError_t cudaMallocManaged(T **devPtr, size_t size, unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void **)devPtr, size, flags);
}
template <class T> cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaStream_t stream) {
    return cudaMallocAsync((void **)devPtr, size, stream);
}
template <class T> cudaError_t cudaMallocFromPoolAsync(T **devPtr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}
template <class T> cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}
template <class T> cudaError_t cudaMallocPitch(T **devPtr, size_t *pitch, size_t width, size_t height) {
    return cudaMallocPitch((void **)devPtr, pitch, width, height);
}
template <class T> cudaError_t cudaMallocHost(T **ptr, size_t size, unsigned flags = 0) {
    return flags ? cudaHostAlloc((void **)ptr, size, flags) : cudaMallocHost((void **)ptr, size);
}
template <class T> cudaError_t cudaHostAlloc(T **ptr, size_t size, unsigned flags) {
    return cudaHostAlloc((void **)ptr, size, flags);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T **devPtr, void *hostPtr, unsigned flags) {
    return cudaHostGetDevicePointer((void **)devPtr, hostPtr, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) { return cudaEventCreateWithFlags(event, flags); }

template <class T> cudaError_t cudaGetSymbolAddress(void **devPtr, const T &symbol) {
    return cudaGetSymbolAddress(devPtr, (const void *)&symbol);
}
template <class T> cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
    return cudaGetSymbolSize(size, (const void *)&symbol);
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *src, size_t count, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void *)&symbol, src, count, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t count, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(dst, (const void *)&symbol, count, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *src, size_t count, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return cudaMemcpyToSymbolAsync((const void *)&symbol, src, count, offset, kind, stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t count, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbolAsync(dst, (const void *)&symbol, count, offset, kind, stream);
}

template <class T> cudaError_t cudaFuncSetAttribute(T *func, cudaFuncAttribute attr, int value) {
    return cudaFuncSetAttribute((const void *)func, attr, value);
}
template <class T> __host__ __device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr, T *func) {
    return cudaFuncGetAttributes(attr, (const void *)func);
}
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *func, cudaSharedMemConfig config) {
    return cudaFuncSetSharedMemConfig((const void *)func, config);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T *func, cudaFuncCache config) {
    return cudaFuncSetCacheConfig((const void *)func, config);
}
template <class T>
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, T func, int blockSize, size_t dynamicSMemSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void *)func, blockSize, dynamicSMemSize);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, T func, int blockSize,
                                                                   size_t dynamicSMemSize, unsigned flags) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, (const void *)func, blockSize, dynamicSMemSize, flags);
}
template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *dynamicSMemSize, T *func, int numBlocks, int blockSize) {
    return cudaOccupancyAvailableDynamicSMemPerBlock(dynamicSMemSize, (const void *)func, numBlocks, blockSize);
}

// The largest block that keeps the most threads on an SM.
template <class Shared, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *minGridSize, int *blockSize, T func, Shared sharedFor,
                                                                    int limit = 0, unsigned flags = 0) {
    cudaFuncAttributes kernel;
    int processors, bestBlocks = 0, bestThreads = 0;
    if (!minGridSize || !blockSize) return cudaErrorInvalidValue;
    if (cudaError_t e = cudaFuncGetAttributes(&kernel, (const void *)func)) return e;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    if (limit <= 0 || limit > kernel.maxThreadsPerBlock) limit = kernel.maxThreadsPerBlock;
    for (int threads = limit, blocks; threads > 0; threads = (threads - 1) / 32 * 32) {
        if (cudaError_t e = cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, func, threads, sharedFor(threads), flags))
            return e;
        if (blocks * threads > bestBlocks * bestThreads) bestBlocks = blocks, bestThreads = threads;
    }
    *minGridSize = bestBlocks * processors, *blockSize = bestThreads;
    return cudaSuccess;
}
template <class Shared, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize, T func, Shared sharedFor, int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGridSize, blockSize, func, sharedFor, limit);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *minGridSize, int *blockSize, T func, size_t dynamicSMemSize = 0,
                                                        int limit = 0, unsigned flags = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
        minGridSize, blockSize, func, [=](int) { return dynamicSMemSize; }, limit, flags);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T func, size_t dynamicSMemSize = 0, int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(minGridSize, blockSize, func, dynamicSMemSize, limit);
}

template <class T>
cudaError_t cudaLaunchKernel(T *func, dim3 grid, dim3 block, void **args, size_t sharedMem = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void *)func, grid, block, args, sharedMem, stream);
}
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *func, dim3 grid, dim3 block, void **args, size_t sharedMem = 0, cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void *)func, grid, block, args, sharedMem, stream);
}
template <class... Params, class... Args>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Params...), Args &&...args) {
    auto launch = [&](Params... converted) {
        void *addresses[] = {(void *)&converted..., nullptr};
        return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
    };
    return launch(static_cast<Args &&>(args)...);
}
