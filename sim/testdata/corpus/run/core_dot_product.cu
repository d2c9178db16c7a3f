// Finishes a dot product on the host from per-block sums, with rounding that shows the fused multiply-add.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#define imin(a, b) (a < b ? a : b)
const int N = 33 * 1024;
const int threadsPerBlock = 256;
const int blocksPerGrid = imin(32, (N + threadsPerBlock - 1) / threadsPerBlock);

__global__ void dot(float *a, float *b, float *partial) {
    __shared__ float cache[threadsPerBlock];
    float sum = 0;
    for (int i = threadIdx.x + blockIdx.x * blockDim.x; i < N; i += blockDim.x * gridDim.x) sum += a[i] * b[i];
    cache[threadIdx.x] = sum;
    __syncthreads();
    int half = blockDim.x / 2;
    while (half != 0) {
        if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
        __syncthreads();
        half /= 2;
    }
    if (threadIdx.x == 0) partial[blockIdx.x] = cache[0];
}

int main() {
    float *a = new float[N], *b = new float[N], partial[blocksPerGrid], *d_a, *d_b, *d_partial;
    double exact = 0;
    for (int i = 0; i < N; i++) {
        a[i] = std::rand() / float(RAND_MAX);
        b[i] = 1.0f / (1 + i % 97) - 0.05f;
        exact += double(a[i]) * b[i];
    }
    cudaMalloc(&d_a, N * sizeof(float));
    cudaMalloc(&d_b, N * sizeof(float));
    cudaMalloc(&d_partial, sizeof partial);
    cudaMemcpy(d_a, a, N * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, N * sizeof(float), cudaMemcpyHostToDevice);
    dot<<<blocksPerGrid, threadsPerBlock>>>(d_a, d_b, d_partial);
    cudaMemcpy(partial, d_partial, sizeof partial, cudaMemcpyDeviceToHost);
    float total = 0;
    for (int i = 0; i < blocksPerGrid; i++) total += partial[i];
    std::printf("%.9g %.9g %.9g, off by %.3e\n", partial[0], partial[31], total, std::fabs(total - exact));
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_partial);
    delete[] a;
    delete[] b;
}
