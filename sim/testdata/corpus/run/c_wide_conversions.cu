// Converts between 64-bit integers, narrow integers, floats and doubles at the edges of their ranges.
#include <math.h>
#include <stdio.h>

__host__ __device__ void fromWhole(unsigned long long u) {
    long long s = u;
    printf("%.0f %.0f %.0f %.0f %.0f %d %d %d\n", (float)u, (double)u, (float)s, (double)s, (float)(unsigned)u, (short)u, (char)u, (bool)u);
}

__global__ void wholes(const unsigned long long *in) { fromWhole(in[threadIdx.x]); }

// Values that do not fit are undefined in C, so this shows what the GPU's instructions make of them.
__global__ void reals(const double *in) {
    double d = in[threadIdx.x];
    float f = d;
    printf("%g: %d %u %lld %llu | %g: %d %u %lld %llu | %d\n", d, (int)d, (unsigned)d, (long long)d, (unsigned long long)d, f, (int)f,
           (unsigned)f, (long long)f, (unsigned long long)f, (bool)f);
}

int main(void) {
    unsigned long long *u;
    double *d;
    const unsigned long long someWholes[] = {0x100000000, 0x8000008000000001, ~0ULL, 0x20000020000001, 0xFFFFFF7F, 9007199254740993};
    const double someReals[] = {-0.0, -1.9, 2147483647.5, 4294967295.9, 1e19, -1e19, 1e300, 1e-46, 1e-40, -INFINITY, NAN};
    cudaMalloc(&u, sizeof someWholes);
    cudaMalloc(&d, sizeof someReals);
    cudaMemcpy(u, someWholes, sizeof someWholes, cudaMemcpyHostToDevice);
    cudaMemcpy(d, someReals, sizeof someReals, cudaMemcpyHostToDevice);
    for (int i = 0; i < 6; i++) fromWhole(someWholes[i]);
    wholes<<<1, 6>>>(u);
    reals<<<1, 11>>>(d);
    cudaDeviceSynchronize();
    printf("%llu %u %d\n", (unsigned long long)someReals[4], (unsigned)someReals[3], (signed char)someReals[1]);
    cudaFree(u);
    cudaFree(d);
}
