// What the timing programs share. Each includes a lesson's own code in a namespace, where its main is just a function.
// So the headers that lessons use are included here first, outside any namespace.
#pragma once
#include <chrono>
#include <cuda_fp16.h>
#include <math.h>
#include <mma.h>
#include <stdio.h>
#include <stdlib.h>

// Prints how long some work takes until the GPU has finished it. A failed call ends the program.
template <class F> void once(const char *name, F work, int repeats = 1) {
    double best = INFINITY;
    for (int i = 0; i < repeats; i++) {
        cudaDeviceSynchronize();
        auto start = std::chrono::steady_clock::now();
        work();
        cudaDeviceSynchronize();
        best = fmin(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    printf("%-44s %9.3f ms\n", name, best);
    if (cudaError_t error = cudaGetLastError()) {
        printf("%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

// The best of ten leaves out the first launch, which also loads the kernel.
template <class F> void timed(const char *name, F work) { once(name, work, 10); }

template <class T> __global__ void jumble(T *a, size_t n, unsigned below) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        a[i] = (T)(((unsigned)i * 2654435761u >> 13) % below);
}

// An array on the GPU, of whole numbers in no order.
template <class T> T *numbers(size_t n, unsigned below = 9) {
    T *a;
    cudaMalloc(&a, n * sizeof(T));
    jumble<<<1024, 256>>>(a, n, below);
    return a;
}
