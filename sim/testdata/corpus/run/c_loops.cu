// Leaves and continues nested loops at a different time in every lane.
#include <stdio.h>

#define N 40

__host__ __device__ int wander(int t) {
    int total = 0, i, j;
    for (i = 0, j = t; i < j; i++, j -= 2) {
        if (i % 3 == 1) continue;
        int k = 0;
        do {
            if (++k == t % 4) continue;
            if (k + i > 9) break;
            total += k;
        } while (k < j % 5);
        if (total > 40 + t) return -total;
    }
    for (;;) {
        if (i++ >= 6) break;
        switch (i & 3) {
        case 0: continue;
        case 1: break;
        default: total += i;
        }
        total ^= 1;
    }
    while (int left = j-- % 4) total += left;
    for (int n = t; n--;)
        ;
    if (t > 5)
        if (t > 20) total += 1000;
        else total += 2000;
#pragma unroll 2
    for (unsigned char c = 250 + t % 5; c != 3; c++) total++;
    for (float x = 0; x < t; x += 2.5f) total += 10;
    do total *= 2; while (0);
    return total;
}

__global__ void run(int *out) { out[threadIdx.x] = wander(threadIdx.x); }

int main(void) {
    int out[N], *d_out;
    cudaMalloc(&d_out, sizeof out);
    run<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int t = 0; t < N; t++) printf("%5d%c%s", out[t], out[t] == wander(t) ? ' ' : '!', t % 10 == 9 ? "\n" : "");
    cudaFree(d_out);
}
