// Provokes the errors that beginners meet first, and shows which of them linger.
#include <stdio.h>

__constant__ int four[4];
__global__ void nothing() {}

static void say(const char *what, cudaError_t error) {
    cudaError_t peeked = cudaPeekAtLastError(), last = cudaGetLastError(), after = cudaGetLastError();
    printf("%s: %d %s (%s); then %d %d %d\n", what, error, cudaGetErrorName(error), cudaGetErrorString(error), peeked, last, after);
}

#define TRY(call) say(#call, call)
#define LAUNCH(...) nothing<<<__VA_ARGS__>>>(), say(#__VA_ARGS__, cudaDeviceSynchronize())

int main() {
    int host[8] = {}, *d = host, *none = host, count;
    TRY(cudaMalloc(&none, 0));
    TRY(cudaMalloc(&d, (size_t)1 << 50));
    printf("%d %d\n", none == NULL, d == NULL);
    TRY(cudaMalloc(&d, 16));
    TRY(cudaMemcpy(d, host, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(d, host, 32, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(NULL, host, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(d, host, 4, (cudaMemcpyKind)7));
    TRY(cudaMemcpyToSymbol(four, host, 32));
    TRY(cudaMemcpyToSymbol(host, host, 4));
    TRY(cudaMemset(host, 0, 4));
    TRY(cudaFree(NULL));
    TRY(cudaFree(d + 1));
    TRY(cudaFree(d));
    TRY(cudaFree(d));
    TRY(cudaGetDeviceCount(&count));
    TRY(cudaSetDevice(count));
    LAUNCH(0, 1);
    LAUNCH(1, 1025);
    LAUNCH(1, dim3(1, 1, 65));
    LAUNCH(1, dim3(32, 32, 2));
    LAUNCH(dim3(1, 65536), 1);
    LAUNCH(1, 1, 49153);
    LAUNCH(dim3(2, 3, 4), dim3(4, 4, 64), 49152);
}
