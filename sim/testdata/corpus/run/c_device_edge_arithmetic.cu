// Shows what the GPU's instructions give where C promises nothing: long shifts and narrowing out of range.
#include <stdio.h>

__global__ void shifts(const int *counts, int x, long long wide) {
    int n = counts[threadIdx.x];
    printf("%d: %d %d %u %lld %lld %llu\n", n, x << n, x >> n, (unsigned)x >> n, wide << n, wide >> n, (unsigned long long)wide >> n);
}

__global__ void narrow(const float *in) {
    float f = in[threadIdx.x];
    printf("%g: %d %d %d %d\n", f, (signed char)f, (unsigned char)f, (short)f, (unsigned short)f);
}

int main(void) {
    int counts[] = {31, 32, 33, 64, 100, -1}, *d_counts;
    float in[] = {-1.5f, 200.5f, 300, -40000, 70000, 1e12f}, *d_in;
    cudaMalloc(&d_counts, sizeof counts);
    cudaMalloc(&d_in, sizeof in);
    cudaMemcpy(d_counts, counts, sizeof counts, cudaMemcpyHostToDevice);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    shifts<<<1, 6>>>(d_counts, -5, -5);
    narrow<<<1, 6>>>(d_in);
    cudaDeviceSynchronize();
    cudaFree(d_counts);
    cudaFree(d_in);
}
