// Applies each compound assignment to narrow, wide, boolean and floating targets of mixed types.
#include <stdio.h>

template <typename T> __host__ __device__ void whole(const char *name, T start, int k) {
    T v[13];
    for (int i = 0; i < 13; i++) v[i] = start;
    v[0] += 200 * k; v[1] -= 300u * k; v[2] *= -k; v[3] /= -k; v[4] %= 7u * k; v[5] <<= k; v[6] >>= k;
    v[7] &= ~k; v[8] |= 0x180; v[9] ^= -1LL; v[10] *= 0.75; v[11] /= 2.5f; v[12] /= (unsigned)k;
    printf("%s: %lld %lld %lld %lld %lld %lld %lld %lld %lld %lld %lld %lld %lld\n", name, (long long)v[0], (long long)v[1],
           (long long)v[2], (long long)v[3], (long long)v[4], (long long)v[5], (long long)v[6], (long long)v[7],
           (long long)v[8], (long long)v[9], (long long)v[10], (long long)v[11], (long long)v[12]);
}

__host__ __device__ void show(int k) {
    whole<signed char>("i8", -101, k);
    whole<unsigned char>("u8", 201, k);
    whole<short>("i16", -30001, k);
    whole<unsigned short>("u16", 60001, k);
    whole("i32", -1000001, k);
    whole("u32", 4000000001u, k);
    whole("i64", -5000000001LL, k);
    whole("u64", 18000000000000000001ULL, k);
    whole("bool", true, k);
    unsigned char c = 255;
    signed char s = -128;
    int before = c++, after = --s, assigned = (c = 300 + k);
    float f = 16777216;
    double d = 0.5;
    f++;
    f += 1.0000001;
    d--;
    d /= k;
    bool b = 0.25f;
    b -= k - 2;
    printf("%d %d %d %.1f %.6f %d\n", before, after, assigned, f, d, b);
}

__global__ void onDevice(int k) { show(k); }

int main(void) {
    show(3);
    onDevice<<<1, 1>>>(3);
    cudaDeviceSynchronize();
}
