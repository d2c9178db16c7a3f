// An H100 adds doubles at half the rate of floats.
#include "timing.h"

// Eight sums at once, so that no addition waits for the one before.
template <class T> __global__ void adds(T *out, T step) {
    T v[8], sum = 0;
    for (int j = 0; j < 8; j++) v[j] = threadIdx.x + j;
#pragma unroll 32
    for (int i = 0; i < 32768; i++)
        for (int j = 0; j < 8; j++) v[j] += step;
    for (int j = 0; j < 8; j++) sum += v[j];
    out[threadIdx.x] = sum;
}

int main() {
    float *floats = numbers<float>(256);
    double *doubles = numbers<double>(256);
    timed("floats", [&] { adds<<<2112, 256>>>(floats, 0.1f); });
    timed("doubles", [&] { adds<<<2112, 256>>>(doubles, 0.1); });
}
