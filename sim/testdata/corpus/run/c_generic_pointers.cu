// Sends one function pointers into global, shared, constant and local memory, a different one in each lane.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct Entry { short id; double weight; int values[2]; };

__constant__ int fixed[4] = {1, 2, 3, 4};
__device__ int global[4] = {10, 20, 30, 40};

__device__ __noinline__ int total(const int *begin, const int *end) {
    int sum = 0;
    while (end > begin) sum += *--end;
    return sum;
}

__host__ __device__ void swapBytes(void *a, void *b, size_t size) {
    for (char *p = (char *)a, *q = (char *)b; size--; p++, q++) {
        char held = *p;
        *p = *q;
        *q = held;
    }
}

__global__ void mixed(const int *argument) {
    __shared__ int shared[4];
    int t = threadIdx.x, local[4] = {t, t, t, 1000};
    if (t < 4) shared[t] = 100 * (t + 1);
    __syncthreads();
    const int *sources[] = {fixed, global, shared, local, argument}, *from = sources[t % 5];
    Entry e[2];
    memset(e, 0, sizeof e);
    memcpy(e[1].values, from + 2, sizeof e[1].values);
    e[1].id = t;
    swapBytes(e, e + 1, sizeof *e);
    int *inner = e->values;
    Entry *owner = (Entry *)((char *)inner - offsetof(Entry, values));
    uintptr_t tagged = (uintptr_t)from | 1;
    printf("%d: %4d id %d last %4d first %3d %d %d %d\n", t, total(from, from + 4), owner->id, inner[1], *(int *)(tagged & ~(uintptr_t)3),
           (int)((uintptr_t)argument % 256), (int)(&e[1].values[1] - e[1].values), from == shared);
}

int main(void) {
    int *argument;
    cudaMalloc(&argument, 4 * sizeof(int));
    cudaMemset(argument, 0xFF, 4 * sizeof(int));
    mixed<<<1, 10>>>(argument);
    cudaDeviceSynchronize();
    cudaFree(argument);
}
