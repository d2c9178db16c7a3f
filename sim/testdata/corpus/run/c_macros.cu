// Stringizes, pastes, counts arguments and generates code with the preprocessor.
#include <stdio.h>

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define JOIN(a, b) a##b
#define WIDTH (2 + 2)
#define CARELESS(x) x *x
#define LOG(format, ...) printf("%s:%d " format "\n", __func__, __LINE__, ##__VA_ARGS__)
#define NAMED(format, rest...) printf(format, ##rest)
#define FIFTH(a, b, c, d, e, ...) e
#define COUNT(...) FIFTH(__VA_ARGS__, 4, 3, 2, 1)
#define SWAP(type, a, b) \
    do {                 \
        type held = a;   \
        a = b;           \
        b = held;        \
    } while (0)
#define SHAPES(X) X(circle, 0) X(triangle, 3) X(square, 4)
#define AS_ENUM(name, corners) shape_##name,
#define AS_CASE(name, corners) case shape_##name: return #name " with " #corners;
#define KERNEL(name, op) \
    __global__ void name##Kernel(int *v) { v[threadIdx.x] op## = threadIdx.x + 1; }

enum Shape { SHAPES(AS_ENUM) shape_count };

#if defined(__CUDACC__) && !defined MISSING && __cplusplus >= 201703L && (MISSING + 3) * 2 == 6
#define BOTH __host__ __device__
#elif 1 / 0
#error unreachable
#endif

BOTH const char *describe(int shape) {
    switch (shape) { SHAPES(AS_CASE) }
#ifdef __CUDA_ARCH__
    return "unknown to sm_" EXPANDED(__CUDA_ARCH__);
#else
    return "unknown to the host";
#endif
}

KERNEL(add, +)
KERNEL(shift, <<)

__global__ void report(int *v) {
    LOG("%d is %s", v[threadIdx.x], describe(threadIdx.x));
}

int main(void) {
    int v[WIDTH] = {1, 2, 3, 4}, *d_v, JOIN(my, Count) = COUNT(a, (b, c), d);
    if (myCount) SWAP(int, v[0], v[3]);
    else LOG("never");
    cudaMalloc(&d_v, sizeof v);
    cudaMemcpy(d_v, v, sizeof v, cudaMemcpyHostToDevice);
    addKernel<<<1, WIDTH>>>(d_v);
    JOIN(shift, Kernel)<<<1, WIDTH>>>(d_v);
    report<<<1, shape_count + 1>>>(d_v);
    cudaDeviceSynchronize();
    LOG("no arguments");
    LOG("%s %s %d %d", TEXT(WIDTH), EXPANDED(WIDTH), CARELESS(1 + 2), myCount);
    NAMED(TEXT( spaced   "quoted\n"   'c' ) "\n");
#undef WIDTH
#define WIDTH 9
    NAMED("%d %s %d %d %s\n", WIDTH, describe(7), __COUNTER__, __COUNTER__, __FUNCTION__);
    printf("nvcc %d, runtime %d\n", __CUDACC_VER_MAJOR__, CUDART_VERSION / 1000);
    cudaFree(d_v);
}
