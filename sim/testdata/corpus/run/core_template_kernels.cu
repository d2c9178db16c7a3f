// Instantiates kernels and helpers by type and by size, with deduction, defaults and a specialisation.
#include <stdio.h>

template <typename T> __device__ T combine(T a, T b) { return a + b; }
template <> __device__ char combine<char>(char a, char b) { return a > b ? a : b; }
template <int N> __host__ __device__ int factorial() { return N * factorial<N - 1>(); }
template <> __host__ __device__ int factorial<0>() { return 1; }
template <typename To, typename From> __host__ __device__ To convert(From x) { return To(x); }

template <unsigned SIZE, class T, bool NEGATE = false> __global__ void reduce(const T *in, T *out) {
    __shared__ T cells[SIZE];
    unsigned t = threadIdx.x;
    cells[t] = NEGATE ? -in[t] : in[t];
    __syncthreads();
#pragma unroll
    for (unsigned half = SIZE / 2; half > 0; half >>= 1) {
        if (t < half) cells[t] = combine(cells[t], cells[t + half]);
        __syncthreads();
    }
    if (t == 0) *out = combine(cells[0], static_cast<T>(factorial<(SIZE > 32) ? 4 : 3>()));
}

template <typename T, int SIZE> void attempt(const char *name, T step) {
    T in[SIZE], results[2], *d_in, *d_out;
    for (int i = 0; i < SIZE; i++) in[i] = convert<T>(i % 11 * step);
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof results);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    reduce<SIZE><<<1, SIZE>>>(d_in, d_out);
    reduce<SIZE / 2, T, true><<<1, SIZE / 2>>>(d_in, d_out + 1);
    cudaMemcpy(results, d_out, sizeof results, cudaMemcpyDeviceToHost);
    printf("%s: %.2f %.2f\n", name, convert<double>(results[0]), (double)results[1]);
    cudaFree(d_in);
    cudaFree(d_out);
}

int main() {
    attempt<int, 64>("int", 3);
    attempt<float, 128>("float", 0.25);
    attempt<double, 16>("double", 1e9);
    attempt<char, 32>("char", 9);
    attempt<long long, 1024>("long long", 1LL << 33);
}
