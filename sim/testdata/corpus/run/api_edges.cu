// Shows what the runtime does where its reference promises an error but names no code, or says nothing.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <initializer_list>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

void plain() {}

static void registering()
{
    char *h = (char *)aligned_alloc(4096, 4 << 12);
    void *mapped;
    SHOW(cudaHostRegister(h, 4096, 1 << 10));
    SHOW(cudaHostRegister(h, 4096, 4));
    SHOW(cudaHostRegister(h + 4096, 4096, 0));
    SHOW(cudaHostRegister(h, 8192, 0));
    SHOW(cudaHostRegister(h + 4100, 8, 0));
    SHOW(cudaHostGetDevicePointer(&mapped, h + 4096, 1));
    SHOW(cudaHostUnregister(h + 4100));
    SHOW(cudaHostUnregister(h + 4096));
    SHOW(cudaHostRegister(h + 8192, 8, 0));
    SHOW(cudaHostRegister(h + 8200, 8, 0));
    SHOW(cudaHostUnregister(h + 8208));
    SHOW(cudaHostUnregister(nullptr));
    cudaMallocHost(&mapped, 64);
    SHOW(cudaHostUnregister(mapped));
}

static void settings()
{
    char id[16] = "";
    unsigned flags;
    cudaStreamCaptureMode mode = (cudaStreamCaptureMode)3;
    SHOW(cudaDeviceEnablePeerAccess(0, 1));
    SHOW(cudaDeviceEnablePeerAccess(1, 1));
    SHOW(cudaDeviceGetPCIBusId(id, 8, 0));
    SHOW(cudaFuncSetCacheConfig((const void *)plain, cudaFuncCachePreferL1));
    SHOW(cudaThreadExchangeStreamCaptureMode(&mode));
    SHOW(cudaInitDevice(0, 0, 2));
    SHOW(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
    cudaGetDeviceFlags(&flags);
    printf("flags %u\n", flags);
}

static void memory()
{
    void *p;
    size_t pitch = 1;
    int type;
    SHOW(cudaMallocPitch(&p, &pitch, 0, 4));
    printf("pitch %zu\n", pitch);
    cudaMallocManaged(&p, 4096);
    cudaMemLocation part = {cudaMemLocationTypeHostNuma, 0};
    SHOW(cudaMemAdvise(p, 4096, cudaMemAdviseSetAccessedBy, part));
    SHOW(cudaMemAdvise(p, 4096, cudaMemAdviseSetPreferredLocation, part));
    cudaMemRangeGetAttribute(&type, 4, cudaMemRangeAttributePreferredLocationType, p, 4096);
    printf("type %d\n", type);
    SHOW(cudaMemPrefetchAsync(p, 4096, part, 0));
    cudaDeviceSynchronize();
    for (auto attribute : {cudaMemRangeAttributeLastPrefetchLocation, cudaMemRangeAttributeLastPrefetchLocationType,
                           cudaMemRangeAttributeLastPrefetchLocationId}) {
        cudaMemRangeGetAttribute(&type, 4, attribute, p, 4096);
        printf("attribute %d is %d\n", attribute, type);
    }
    cudaMemPool_t pool;
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMemAccessDesc none = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtNone};
    cudaMemAccessDesc second = {{cudaMemLocationTypeDevice, 1}, cudaMemAccessFlagsProtReadWrite};
    SHOW(cudaMemPoolSetAccess(pool, nullptr, 0));
    SHOW(cudaMemPoolSetAccess(pool, &none, 1));
    SHOW(cudaMemPoolSetAccess(pool, &second, 1));
    for (int flags = 1; flags < 4; flags++) {
        cudaMemAccessDesc some = {{cudaMemLocationTypeDevice, 0}, (cudaMemAccessFlags)flags};
        SHOW(cudaMemPoolSetAccess(pool, &some, 1));
    }
}

static void textures()
{
    cudaChannelFormatDesc narrow = cudaCreateChannelDesc<char>(), wide = cudaCreateChannelDesc<int>();
    cudaMemcpy3DParms copy = {};
    cudaMallocArray(&copy.srcArray, &narrow, 16, 1);
    cudaMallocArray(&copy.dstArray, &wide, 16, 1);
    copy.extent = make_cudaExtent(2, 1, 1);
    copy.kind = cudaMemcpyDeviceToDevice;
    SHOW(cudaMemcpy3D(&copy));

    cudaResourceDesc linear = {cudaResourceTypeLinear};
    cudaTextureDesc point = {}, blended = {};
    cudaTextureObject_t texture;
    blended.filterMode = cudaFilterModeLinear;
    cudaMalloc(&linear.res.linear.devPtr, 1024);
    linear.res.linear.desc = wide, linear.res.linear.sizeInBytes = 1024;
    SHOW(cudaCreateTextureObject(&texture, &linear, &blended, nullptr));
    linear.res.linear.sizeInBytes = (size_t)5 << 30;
    SHOW(cudaCreateTextureObject(&texture, &linear, &point, nullptr));
    size_t most;
    cudaDeviceGetTexture1DLinearMaxWidth(&most, &narrow, 0);
    printf("at most %zu texels of one byte\n", most);
    linear.res.linear.desc = narrow, linear.res.linear.sizeInBytes = most + 1;
    SHOW(cudaCreateTextureObject(&texture, &linear, &point, nullptr));
}

static void graphs()
{
    cudaGraph_t graph;
    cudaGraphNode_t first, second;
    cudaGraphEdgeData edge;
    size_t count = 1;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddEmptyNode(&first, graph, nullptr, 0);
    cudaGraphAddEmptyNode(&second, graph, &first, 1);
    SHOW(cudaGraphGetEdges(graph, nullptr, nullptr, &edge, &count));
}

int main() { registering(), settings(), memory(), textures(), graphs(); }
