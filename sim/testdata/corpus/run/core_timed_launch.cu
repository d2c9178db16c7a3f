// Wraps a launch in the usual scaffolding: device choice, events, clocks and a checked result.
#include <cuda.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define checked(answer) { verify((answer), __FILE__, __LINE__); }
inline void verify(cudaError_t code, const char *file, int line, bool fatal = true) {
    if (code == cudaSuccess) return;
    fprintf(stderr, "%s %s %d\n", cudaGetErrorString(code), file, line);
    if (fatal) exit(code);
}

static double seconds() {
    struct timeval now;
    gettimeofday(&now, NULL);
    return (double)now.tv_sec + (double)now.tv_usec * 1.e-6;
}

__global__ void scale(int n, float a, float *x);

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 1 << 14, device = -1;
    cudaDeviceProp properties;
    checked(cudaSetDevice(0));
    checked(cudaGetDevice(&device));
    checked(cudaGetDeviceProperties(&properties, device));
    printf("sm_%d%d, warps of %d, %d threads, %zu bytes shared\n", properties.major, properties.minor, properties.warpSize,
           properties.maxThreadsPerBlock, properties.sharedMemPerBlock);
    float *x, elapsed = -1, worst = 0.0f;
    checked(cudaMallocManaged(&x, n * sizeof(float)));
    for (int i = 0; i < n; i++) x[i] = 1.5f;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    double before = seconds();
    clock_t ticks = clock();
    cudaEventRecord(start);
    scale<<<(n + 255) / 256, 256>>>(n, 2, x);
    cudaEventRecord(stop, 0);
    checked(cudaEventSynchronize(stop));
    checked(cudaDeviceSynchronize());
    cudaEventElapsedTime(&elapsed, start, stop);
    for (int i = 0; i < n; i++) worst = fmax(worst, fabs(x[i] - 3.0f));
    printf("error %f; time passes: %d %d %d %d\n", worst, elapsed > 0, seconds() > before, clock() >= ticks, time(NULL) > 0);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    cudaFree(x);
}

__global__ void scale(int n, float a, float *x) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] *= a;
}
