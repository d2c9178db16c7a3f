// Qualifies objects and pointers with const and volatile, and uses host constants in kernels.
#include <stdio.h>

const int WIDTH = 4;
static const float SCALE = 1.0f / WIDTH;
constexpr unsigned MASK = (1u << WIDTH) - 1;
const double OFFSET = 0.5 * WIDTH;
const int CELLS = WIDTH > 2 ? WIDTH * (int)sizeof(short) : 1;
__device__ const char DIGITS[] = "0123456789abcdef";
__device__ volatile int flag;

struct Limits { const int low; volatile int high; };

__global__ void run(const int *const __restrict__ in, volatile float *out) {
    __shared__ volatile int staged[CELLS];
    const int t = threadIdx.x, next = (t + 1) % CELLS;
    Limits limits = {2, 40};
    staged[t] = in[t];
    staged[t] += limits.low;
    __syncthreads();
    volatile int spins = 0;
    while (spins < t) spins = spins + 1;
    limits.high -= spins;
    out[t] = staged[next] * SCALE + OFFSET + limits.high;
    if (t == CELLS - 1) flag = DIGITS[staged[t] & MASK];
}

int main(void) {
    const int in[CELLS] = {3, 1, 4, 1, 5, 9, 2, 11};
    int *d_in, letter;
    float out[CELLS], *d_out;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    run<<<1, CELLS>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&letter, flag, sizeof letter);
    for (int i = 0; i < CELLS; i++) printf("%.2f ", out[i]);
    const int *view = &letter;
    *(int *)view -= 32;
    printf("%c %d\n", letter, *&WIDTH);
    cudaFree(d_in);
    cudaFree(d_out);
}
