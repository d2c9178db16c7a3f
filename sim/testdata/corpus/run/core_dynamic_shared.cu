// Carves arrays of several types out of dynamic shared memory, beside static arrays.
#include <stdio.h>

extern __shared__ unsigned char raw[];

__device__ int *counter() {
    __shared__ int count;
    return &count;
}

__global__ void carve(double *out, int n) {
    extern __shared__ double wide[];
    __shared__ struct { short first, last; } ends;
    int *whole = (int *)&wide[n];
    char *small = reinterpret_cast<char *>(whole + n);
    int t = threadIdx.x;
    if (t == 0) *counter() = 0, ends.first = blockIdx.x, ends.last = n;
    wide[t] = t / 4.0;
    whole[t] = 100 * t;
    small[t] = -t;
    __syncthreads();
    if (t % 3 == 0) atomicAdd(counter(), 1);
    __syncthreads();
    int mirror = n - 1 - t;
    out[blockIdx.x * n + t] = wide[mirror] + whole[mirror] + small[mirror] + raw[12 * n + 1] + *counter() * (ends.first + ends.last);
}

int main() {
    double out[140], *d_out;
    cudaMalloc(&d_out, sizeof out);
    for (int n = 5; n <= 70; n += 65) {
        carve<<<2, n, n * (sizeof(double) + sizeof(int) + 1), 0>>>(d_out, n);
        cudaMemcpy(out, d_out, 2 * n * sizeof(double), cudaMemcpyDeviceToHost);
        printf("n=%d: %.2f %.2f %.2f %.2f\n", n, out[0], out[n - 1], out[n], out[2 * n - 2]);
    }
    cudaFree(d_out);
}
