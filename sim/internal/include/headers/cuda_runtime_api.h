// The runtime API, which package cudart provides.
#pragma once
#include <driver_types.h>

#define CUDART_VERSION 13000
#define CUDARTAPI
#define CUDART_CB

cudaError_t cudaGetLastError(), cudaPeekAtLastError();
const char *cudaGetErrorName(cudaError_t error), *cudaGetErrorString(cudaError_t error);

cudaError_t cudaDeviceSynchronize(), cudaDeviceReset(),
    cudaGetDeviceCount(int *count), cudaGetDevice(int *device), cudaSetDevice(int device),
    cudaSetDeviceFlags(unsigned flags), cudaDeviceSetCacheConfig(cudaFuncCache config),
    cudaGetDeviceProperties(cudaDeviceProp *prop, int device),
    cudaDeviceGetAttribute(int *value, cudaDeviceAttr attr, int device),
    cudaDeviceGetLimit(size_t *value, cudaLimit limit), cudaDeviceSetLimit(cudaLimit limit, size_t value),
    cudaDeviceCanAccessPeer(int *canAccess, int device, int peer),
    cudaDriverGetVersion(int *version), cudaRuntimeGetVersion(int *version);

cudaError_t cudaMalloc(void **devPtr, size_t size), cudaFree(void *devPtr),
    cudaMallocManaged(void **devPtr, size_t size, unsigned flags = cudaMemAttachGlobal),
    cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height),
    cudaMallocHost(void **ptr, size_t size), cudaHostAlloc(void **ptr, size_t size, unsigned flags),
    cudaFreeHost(void *ptr), cudaHostGetDevicePointer(void **devPtr, void *hostPtr, unsigned flags),
    cudaMallocAsync(void **devPtr, size_t size, cudaStream_t stream), cudaFreeAsync(void *devPtr, cudaStream_t stream),
    cudaHostRegister(void *ptr, size_t size, unsigned flags), cudaHostUnregister(void *ptr),
    cudaMemPrefetchAsync(const void *devPtr, size_t count, cudaMemLocation location, unsigned flags,
                         cudaStream_t stream = 0),
    cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, cudaMemLocation location),
    cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *ptr),
    cudaMemGetInfo(size_t *free, size_t *total);

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, cudaMemcpyKind kind),
    cudaMemcpyAsync(void *dst, const void *src, size_t count, cudaMemcpyKind kind, cudaStream_t stream = 0),
    cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height,
                 cudaMemcpyKind kind),
    cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height,
                      cudaMemcpyKind kind, cudaStream_t stream = 0),
    cudaMemset(void *devPtr, int value, size_t count),
    cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream = 0),
    cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height),
    cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream = 0);

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol), cudaGetSymbolSize(size_t *size, const void *symbol),
    cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset = 0,
                       cudaMemcpyKind kind = cudaMemcpyHostToDevice),
    cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset = 0,
                         cudaMemcpyKind kind = cudaMemcpyDeviceToHost),
    cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset, cudaMemcpyKind kind,
                            cudaStream_t stream = 0),
    cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset, cudaMemcpyKind kind,
                              cudaStream_t stream = 0);

cudaError_t cudaStreamCreate(cudaStream_t *stream), cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags),
    cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority),
    cudaStreamGetFlags(cudaStream_t stream, unsigned *flags), cudaStreamGetPriority(cudaStream_t stream, int *priority),
    cudaDeviceGetStreamPriorityRange(int *least, int *greatest),
    cudaStreamDestroy(cudaStream_t stream), cudaStreamSynchronize(cudaStream_t stream),
    cudaStreamQuery(cudaStream_t stream),
    cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);

cudaError_t cudaEventCreate(cudaEvent_t *event), cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags),
    cudaEventDestroy(cudaEvent_t event), cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0),
    cudaEventSynchronize(cudaEvent_t event), cudaEventQuery(cudaEvent_t event),
    cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end);

cudaError_t cudaFuncSetAttribute(const void *func, cudaFuncAttribute attr, int value),
    cudaFuncGetAttributes(cudaFuncAttributes *attr, const void *func),
    cudaFuncSetCacheConfig(const void *func, cudaFuncCache config),
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func, int blockSize,
                                                  size_t dynamicSMemSize),
    cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *func, size_t dynamicSMemSize = 0,
                                       int blockSizeLimit = 0);
