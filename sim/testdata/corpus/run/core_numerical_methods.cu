// Integrates, finds roots and sums series in each thread, printing every digit that the arithmetic fixes.
#include <math.h>
#include <stdio.h>

__host__ __device__ float cubic(float x) { return ((2 * x - 3) * x + 0.5f) * x - 7; }

__host__ __device__ void show(int t) {
    float low = 0, high = 4 + t;
    int steps = 0;
    for (; high - low > 1e-4f; steps++) (cubic((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
    double root = t + 2, previous;
    do {
        previous = root;
        root = (root + (t + 2) / root) / 2;
    } while (fabs(root - previous) > 1e-12);
    double area = 0, width = 1.0 / (100 + t);
    for (int i = 0; i < 100 + t; i++) area += 4 / (1 + ((i + 0.5) * width) * ((i + 0.5) * width));
    float blend = 0;
    for (int i = 1; i <= 20; i++) blend = 0.9f * blend + 0.1f * sqrtf(i + t);
    printf("%.9g in %d, %.17g, %.17g, %.9g, %.9g\n", low, steps, root, area * width, blend, cubic(low));
}

__global__ void onDevice() { show(threadIdx.x); }

int main() {
    for (int t = 0; t < 4; t++) show(t);
    onDevice<<<1, 4>>>();
    cudaDeviceSynchronize();
}
