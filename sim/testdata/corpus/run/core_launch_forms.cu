// Launches through macros, templates and pointers, with any expression in the configuration.
#include <math.h>
#include <stdio.h>

#define THREADS 2
#define LAUNCH(kernel, ...) kernel<<<1, THREADS>>>(__VA_ARGS__)

template <typename T> __global__ void say(T x) {
    if (blockIdx.x == 0 && threadIdx.x == 0) printf("%g in %d bytes, on %u x %u\n", (double)x, (int)sizeof x, gridDim.x, blockDim.x);
}

template <typename Kernel, typename T> void start(Kernel kernel, T x) { kernel<<<3, 1>>>(x); }

int main() {
    int n = 1000;
    size_t blocks = 4;
    say<<<n >> 8, n > 5 ? 7 : 9>>>(n >> 1);
    say<double><<<ceil(n / 256.0), 1.9>>>(2);
    say<char> << <blocks, (n < 2000) >> > (3);
    LAUNCH(say, 4.5f);
    void (*pointer)(short) = say;
    (*pointer)<<<dim3(2, 2), dim3(5), 0, 0>>>(5);
    start(say<long>, 6);
    if (n) say<<<1, 1>>>(true);
    else say<<<1, 1>>>(false);
    return cudaDeviceSynchronize();
}
