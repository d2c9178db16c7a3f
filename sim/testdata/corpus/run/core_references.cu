// Passes, returns and binds references in kernels, to locals, shared cells, members and temporaries.
#include <stdio.h>

struct Range { int low, high; };

template <typename T> __host__ __device__ void exchange(T &a, T &b) {
    T held = a;
    a = b;
    b = held;
}
__host__ __device__ int &smaller(int &a, int &b) { return a < b ? a : b; }
__host__ __device__ double widened(const double &x) { return x / 2; }
__host__ __device__ void advance(const int *&p, int by = 1) { p += by; }
template <typename T, int N> __host__ __device__ int lengthOf(T (&)[N]) { return N; }
__host__ __device__ Range around(int x) { return {x - 1, x + 1}; }
static void allocate(int *&p, size_t count) { cudaMalloc(&p, count * sizeof *p); }

__global__ void run(int *out) {
    __shared__ int cells[8];
    int t = threadIdx.x, local = 3;
    int &mine = cells[t], &result = out[t];
    mine = t;
    smaller(mine, local) += 10;
    __syncthreads();
    if (t % 2 == 0) exchange(cells[t], cells[t + 1]);
    __syncthreads();
    const Range &kept = around(t);
    Range a = kept, b = around(50);
    if (t > 5) exchange(a, b);
    int &edge = t & 1 ? a.low : a.high;
    edge *= 2;
    const int *p = cells;
    advance(p, t / 2);
    advance(p);
    result = mine * 1000000 + local * 10000 + (a.low + a.high) * 10 + (int)widened(*p) + lengthOf(cells) + (&mine == cells + t) + kept.low;
}

int main() {
    int out[8], *d_out;
    allocate(d_out, lengthOf(out));
    run<<<1, 8>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    int (&same)[8] = out;
    exchange(same[0], same[7]);
    smaller(out[1], out[2])++;
    for (int i = 0; i < 8; i++) printf("%d\n", out[i]);
    cudaFree(d_out);
}
