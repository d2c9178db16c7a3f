// Sorts and scans in shared memory, with barriers inside loops, helpers, recursion and uniform branches.
#include <stdio.h>

#define N 128

__device__ void bitonicSort(int *v) {
    unsigned t = threadIdx.x;
    for (unsigned size = 2; size <= N; size <<= 1)
        for (unsigned step = size >> 1; step; step >>= 1) {
            unsigned partner = t ^ step;
            if (partner > t && (v[t] > v[partner]) == !(t & size)) {
                v[t] ^= v[partner];
                v[partner] ^= v[t];
                v[t] ^= v[partner];
            }
            __syncthreads();
        }
}

__device__ void scan(int *v, int offset) {
    if (offset >= N) return;
    int add = threadIdx.x >= offset ? v[threadIdx.x - offset] : 0;
    __syncthreads();
    v[threadIdx.x] += add;
    __syncthreads();
    scan(v, offset * 2);
}

__global__ void run(int *data) {
    __shared__ int v[N];
    __shared__ bool changed;
    int t = threadIdx.x;
    data += blockIdx.x * N;
    v[t] = data[t];
    __syncthreads();
    switch (blockIdx.x) {
    case 0: bitonicSort(v); break;
    case 1: scan(v, 1); break;
    default:
        do {  // spreads the largest value, until shared memory says that nothing moved
            int best = max(v[t], v[(t + 7) % N]);
            __syncthreads();
            if (t == 0) changed = false;
            __syncthreads();
            if (best != v[t]) v[t] = best, changed = true;
            __syncthreads();
        } while (changed);
    }
    data[t] = v[t];
}

int main() {
    int *data;
    cudaMallocManaged(&data, 3 * N * sizeof(int));
    for (int i = 0; i < 3 * N; i++) data[i] = i * 7919 % 1009 - 300;
    run<<<3, N>>>(data);
    cudaDeviceSynchronize();
    for (int i = 0; i < 3 * N; i += 16) printf("%6d%s", data[i + 15], i % N == N - 16 ? "\n" : "");
    cudaFree(data);
}
