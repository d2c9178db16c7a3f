// Rotates, reverses, interleaves and sign-extends bits in 32 and 64-bit words.
#include <stdint.h>
#include <stdio.h>

__host__ __device__ inline uint32_t rotate(uint32_t x, int n) { return x << (n & 31) | x >> (-n & 31); }

__host__ __device__ uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebULL;
    return z ^ z >> 31;
}

__host__ __device__ uint32_t checksum(const void *data, size_t size) {
    uint32_t crc = ~0u;
    for (const uint8_t *p = (const uint8_t *)data; size--; p++) {
        crc ^= *p;
        for (int bit = 8; bit--;) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    return ~crc;
}

__host__ __device__ void show(int t) {
    uint64_t wide = mix(t + 1);
    uint32_t x = wide >> 16, reversed = 0;
    int ones = 0;
    for (uint64_t rest = wide; rest; rest &= rest - 1) ones++;
    for (int i = 0; i < 32; i++) reversed |= (x >> i & 1) << (31 - i);
    int extended = (int)(x << 20) >> 20;
    int64_t shifted = (int64_t)wide >> (t * 9);
    uint8_t byte = ~(uint8_t)x >> 4;
    printf("%016llx %2d %08x %08x %5d %20lld %02x %08x %08x %llu\n", (unsigned long long)wide, ones, rotate(x, t * 5), reversed,
           extended, (long long)shifted, byte, x & -x, checksum(&wide, sizeof wide), (unsigned long long)(wide % 1000000007 + wide / (x | 1ULL << 32)));
}

__global__ void onDevice() { show(threadIdx.x); }

int main(void) {
    show(0);
    show(7);
    onDevice<<<1, 8>>>();
    cudaDeviceSynchronize();
}
