// Copies to and from symbols at offsets, between device buffers, and through pinned and managed memory.
#include <stdio.h>
#include <string.h>

__device__ int table[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__device__ int *target;
__constant__ short factor = 2;
__device__ __managed__ long long checksum = 5;

__global__ void apply() {
    target[threadIdx.x] += table[threadIdx.x] * factor;
    if (threadIdx.x == 0) checksum *= factor;
}

static void print(const char *what, const int *v) {
    printf("%s:", what);
    for (int i = 0; i < 8; i++) printf(" %d", v[i]);
    printf("\n");
}

int main() {
    int *buffer, *pinned, *managed, *address, patch[] = {-1, -2};
    size_t bytes;
    short three = 3;
    cudaGetSymbolSize(&bytes, table);
    cudaGetSymbolAddress((void **)&address, table);
    cudaMalloc(&buffer, bytes);
    cudaMallocHost(&pinned, bytes);
    cudaMallocManaged(&managed, bytes);
    cudaMemset(buffer, 0, bytes);
    cudaMemset(buffer + 6, 1, 6);
    cudaMemcpyToSymbol(target, &buffer, sizeof buffer);
    cudaMemcpyToSymbol(table, patch, sizeof patch, 3 * sizeof(int));
    apply<<<1, 8>>>();
    cudaMemcpy(pinned, buffer, bytes, cudaMemcpyDefault);
    print("first", pinned);

    cudaMemcpyToSymbol(factor, &three, sizeof three, 0, cudaMemcpyHostToDevice);
    cudaMemcpy(address, buffer + 2, 2 * sizeof(int), cudaMemcpyDeviceToDevice);
    cudaMemcpyFromSymbol(managed, table, bytes, 0, cudaMemcpyDeviceToDevice);
    cudaMemcpyToSymbol(target, &managed, sizeof managed);
    apply<<<1, 7>>>();
    cudaDeviceSynchronize();
    print("second", managed);
    cudaMemcpy(pinned, patch, sizeof patch, cudaMemcpyHostToHost);
    cudaMemcpyFromSymbol(pinned + 5, table, 2 * sizeof(int), 6 * sizeof(int));
    print("third", pinned);
    printf("%zu %lld %s\n", bytes, checksum, cudaGetErrorName(cudaGetLastError()));
    cudaFreeHost(pinned);
    cudaFree(managed);
    cudaFree(buffer);
}
