// Multiplies and divides in 128 bits on both sides.
#include <stdio.h>

__host__ __device__ void show(unsigned long long a) {
    unsigned __int128 product = (unsigned __int128)a * a;
    __int128 negative = -(__int128)(product >> 3);
    printf("%016llx%016llx %llu %lld\n", (unsigned long long)(product >> 64), (unsigned long long)product,
           (unsigned long long)(product % 1000000007), (long long)(negative / (__int128)a));
}

__global__ void onDevice(unsigned long long a) { show(a + threadIdx.x); }

int main(void) {
    show(0xFEDCBA9876543210);
    onDevice<<<1, 2>>>(0xFEDCBA9876543210);
    cudaDeviceSynchronize();
}
