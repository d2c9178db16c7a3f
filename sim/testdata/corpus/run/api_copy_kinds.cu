// Shows which kinds of memory each direction of cudaMemcpy accepts, and what other memory calls refuse.
#include <cstdio>
#include <cstdlib>

#define SHOW(call) printf("%-62s %d\n", #call, (int)(call))

__device__ int table[4];
__constant__ int weights[4];
__managed__ int shared[4];
int onHost[4];

int main()
{
    const char *names[] = {"pageable", "pinned", "device", "managed"};
    char *from[4], *to[4];
    for (int i = 0; i < 2; i++) {
        char **set = i ? from : to;
        set[0] = (char *)calloc(64, 1);
        cudaMallocHost(&set[1], 64);
        cudaMalloc(&set[2], 64);
        cudaMallocManaged(&set[3], 64);
        for (int j = 1; j < 4; j++) cudaMemset(set[j], 0, 64);
    }
    for (int s = 0; s < 4; s++)
        for (int d = 0; d < 4; d++) {
            printf("%-8s to %-8s:", names[s], names[d]);
            for (int kind = 0; kind < 5; kind++) {
                int value = 1 + kind + 5 * d + 20 * s, back = 0;
                cudaMemcpy(from[s], &value, 4, cudaMemcpyDefault);
                cudaError_t e = cudaMemcpy(to[d], from[s], 4, (cudaMemcpyKind)kind);
                cudaMemcpy(&back, to[d], 4, cudaMemcpyDefault);
                printf(" %d%s", (int)e, back == value ? "+" : "-");
            }
            printf("\n");
        }

    char host[1024] = {0}, *device = to[2], *pinned = to[1], *managed = to[3], *gone;
    void *address;
    size_t size;
    SHOW(cudaMemcpy(device, host, 65, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device + 1, 64, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(managed, host, 65, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, host, 0, (cudaMemcpyKind)7));
    SHOW(cudaMemset(device, 0, 65));
    SHOW(cudaMemset(host, 0, 4));
    SHOW(cudaMemset(nullptr, 0, 0));
    SHOW(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, weights, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, shared, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemset(table, 0, 4));
    SHOW(cudaMemcpyToSymbol(onHost, host, 4));
    SHOW(cudaMemcpyToSymbol(device, host, 4));
    SHOW(cudaMemcpyToSymbol("table", host, 4));
    SHOW(cudaMemcpyToSymbol(&table, host, 4));
    SHOW(cudaMemcpyToSymbol(table[1], host, 4));
    SHOW(cudaMemcpyToSymbol(shared, host, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 13));
    SHOW(cudaMemcpyToSymbol(table, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyHostToHost));
    SHOW(cudaMemcpyToSymbol(table, device, 4));
    SHOW(cudaMemcpyToSymbol(table, device, 4, 0, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpyFromSymbol(host, table, 4, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyFromSymbol(device, table, 4));
    SHOW(cudaGetSymbolAddress(&address, onHost));
    SHOW(cudaGetSymbolSize(&size, onHost));
    SHOW(cudaGetSymbolAddress(&address, weights));
    SHOW(cudaMemcpy(address, host, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(address, 0, 16));
    SHOW(cudaFree(address));
    SHOW(cudaMemset2D(device, 4, 0, 8, 2));
    SHOW(cudaMemcpy2D(device, 32, host, 32, 32, 3, cudaMemcpyHostToDevice));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(managed));
    SHOW(cudaFreeHost(host));
    SHOW(cudaFreeHost(nullptr));
    SHOW(cudaHostGetDevicePointer(&address, host, 0));
    SHOW(cudaHostGetDevicePointer(&address, from[1], 0));
    printf("same address %d\n", address == from[1]);
    SHOW(cudaMallocManaged(&gone, 0));
    SHOW(cudaMallocManaged(&gone, 4, 0));
    SHOW(cudaMallocHost(&gone, 0));
    SHOW(cudaHostAlloc(&gone, 4, 64));
    gone = host;
    SHOW(cudaMalloc(&gone, (size_t)1 << 50));
    printf("null after a failure %d\n", gone == nullptr);
    SHOW(cudaMallocManaged(&gone, (size_t)1 << 50));
    SHOW(cudaMalloc(&gone, 64));
    SHOW(cudaFree(gone));

    char *all[] = {host, from[1], device + 8, managed, nullptr};
    for (int i = 0; i < 5; i++) {
        cudaPointerAttributes a;
        cudaError_t e = cudaPointerGetAttributes(&a, all[i]);
        printf("attributes %d: type %d, device %d, pointers %d %d\n", (int)e, (int)a.type, a.device,
               a.devicePointer == all[i], a.hostPointer == all[i]);
    }
    SHOW(cudaHostRegister(from[0], 64, cudaHostRegisterDefault));
    SHOW(cudaHostRegister(from[0], 64, cudaHostRegisterDefault));
    SHOW(cudaHostUnregister(from[0]));
    SHOW(cudaHostUnregister(from[0]));
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    SHOW(cudaMemPrefetchAsync(managed, 64, gpu, 0));
    SHOW(cudaMemPrefetchAsync(device, 64, gpu, 0));
    SHOW(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, gpu));
    SHOW(cudaDeviceSynchronize());
    return 0;
}
