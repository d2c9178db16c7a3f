// Shows what a graph may no longer do once it allocates or frees memory, and which updates CUDA refuses.
#include <cstdio>
#include <cuda_runtime.h>

#define SHOW(call) printf("  %s: %s\n", #call, cudaGetErrorName(call))

__global__ void idle() {}

struct Graph {
    cudaGraph_t graph;
    cudaGraphNode_t made, freed;
    Graph() { cudaGraphCreate(&graph, 0); }
    void *allocate()
    {
        cudaMemAllocNodeParams memory = {{cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, 0}}};
        memory.bytesize = 16;
        cudaGraphAddMemAllocNode(&made, graph, nullptr, 0, &memory);
        return memory.dptr;
    }
    cudaError_t free(void *p) { return cudaGraphAddMemFreeNode(&freed, graph, nullptr, 0, p); }
    cudaError_t freeAfter(void *p) { return cudaGraphAddMemFreeNode(&freed, graph, &made, 1, p); }
};

static void restrictions(cudaGraph_t graph, cudaGraphNode_t node)
{
    cudaGraphExec_t first, second;
    cudaGraphNode_t empty;
    cudaGraphExecUpdateResultInfo info;
    cudaGraphAddEmptyNode(&empty, graph, nullptr, 0);
    SHOW(cudaGraphAddDependencies(graph, &node, &empty, nullptr, 1));
    SHOW(cudaGraphRemoveDependencies(graph, &node, &empty, nullptr, 1));
    SHOW(cudaGraphDestroyNode(empty));
    SHOW(cudaGraphDestroyNode(node));
    SHOW(cudaGraphInstantiate(&first, graph));
    SHOW(cudaGraphInstantiate(&second, graph));
    SHOW(cudaGraphExecUpdate(first, graph, &info));
    SHOW(cudaGraphExecDestroy(first));
    SHOW(cudaGraphInstantiate(&second, graph));
}

static void freeing()
{
    puts("freed by another graph");
    Graph owner, other, third;
    void *p = owner.allocate();
    SHOW(other.free(p));
    SHOW(other.free(p));
    SHOW(third.free(p));
    SHOW(owner.freeAfter(p));
    puts("freed by its own graph");
    Graph tidy;
    p = tidy.allocate();
    SHOW(tidy.freeAfter(p));
    SHOW(tidy.freeAfter(p));
    SHOW(third.free(p));
    puts("a graph that allocates");
    restrictions(owner.graph, owner.made);

    puts("a graph that frees");
    Graph giver, taker;
    taker.free(giver.allocate());
    restrictions(taker.graph, taker.freed);

    puts("a free that does not wait for its allocation");
    Graph hasty;
    SHOW(hasty.free(hasty.allocate()));

    puts("in a capture");
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&p, 16, stream);
    SHOW(cudaFreeAsync(p, stream));
    SHOW(cudaFreeAsync(p, stream));
    SHOW(cudaStreamEndCapture(stream, &graph));
}

template <class F> static cudaGraph_t captured(F work)
{
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    work(stream);
    cudaStreamEndCapture(stream, &graph);
    return graph;
}

static void update(const char *name, cudaGraph_t from, cudaGraph_t to)
{
    cudaGraphExec_t exec;
    cudaGraphExecUpdateResultInfo info = {};
    cudaGraphInstantiate(&exec, from);
    cudaError_t error = cudaGraphExecUpdate(exec, to, &info);
    printf("%s: %s, result %d, names a node %d\n", name, cudaGetErrorName(error), info.result, info.errorNode != nullptr);
    cudaGraphExecDestroy(exec);
}

int main()
{
    freeing();
    auto plain = captured([](cudaStream_t s) { idle<<<1, 32, 0, s>>>(); });
    auto together = captured([](cudaStream_t s) { cudaLaunchCooperativeKernel((const void *)idle, 1, 32, nullptr, 0, s); });
    update("to a cooperative launch", plain, together);
    update("from one", together, plain);
    cudaGraphNode_t node;
    cudaKernelNodeParams params;
    size_t count = 1;
    cudaGraphGetNodes(together, &node, &count);
    cudaGraphKernelNodeGetParams(node, &params);
    cudaGraphKernelNodeSetParams(node, &params);
    update("from one with new parameters", together, plain);

    char *device, *host;
    cudaMalloc(&device, 4096), cudaMallocHost(&host, 4096);
    auto copying = [](void *to, void *from, size_t n) { return captured([=](cudaStream_t s) { cudaMemcpyAsync(to, from, n, cudaMemcpyDefault, s); }); };
    auto filling = [=](size_t width, size_t height) { return captured([=](cudaStream_t s) { cudaMemset2DAsync(device, 512, 0, width, height, s); }); };
    update("a longer copy", copying(device, host, 16), copying(device, host, 32));
    update("a copy the other way", copying(device, host, 16), copying(host, device, 16));
    update("a copy within the device", copying(device, host, 16), copying(device, device + 64, 16));
    update("a longer memset", filling(16, 1), filling(32, 1));
    update("a memset of more rows", filling(16, 2), filling(16, 3));
    auto allocating = [](size_t n) {
        return captured([=](cudaStream_t s) {
            void *p;
            cudaMallocAsync(&p, n, s), cudaFreeAsync(p, s);
        });
    };
    update("another allocation", allocating(16), allocating(16));
    update("a larger one", allocating(16), allocating(32));
}
