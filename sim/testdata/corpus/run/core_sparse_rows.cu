// Multiplies by a sparse matrix, with rows of different lengths and loop bounds read from memory.
#include <stdio.h>

struct Sparse { int rows; int *start; unsigned short *column; double *value; };

__global__ void multiply(const Sparse *m, const double *x, double *y) {
    unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m->rows) return;
    y[row] = 0;
    for (int i = m->start[row]; i < m->start[row + 1]; i++) y[row] += m->value[i] * x[m->column[i]];
}

template <typename T> T *upload(const T *from, size_t count = 1) {
    T *to;
    cudaMalloc((void **)&to, count * sizeof(T));
    cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyHostToDevice);
    return to;
}

int main() {
    const int n = 50;
    int start[n + 1] = {0}, used = 0;
    unsigned short column[n * n];
    double value[n * n], x[n];
    for (int r = 0; r < n; start[++r] = used) {
        x[r] = 1.0 / (r + 1);
        for (int c = 0; c < r; c++)
            if (r % (c + 2) == 0) column[used] = c, value[used++] = r - c / 3.0;
    }
    Sparse m = {n, upload(start, n + 1), upload(column, used), upload(value, used)}, *d_m = upload(&m);
    double *d_x = upload(x, n), *d_y = upload(x, n);
    multiply<<<2, 32>>>(d_m, d_x, d_y);
    cudaMemcpy(x, d_y, sizeof x, cudaMemcpyDeviceToHost);
    for (int r = 0; r < n; r += 6) printf("%2d: %.17g\n", r, x[r]);
    void *all[] = {m.start, m.column, m.value, d_m, d_x, d_y};
    for (unsigned i = 0; i < sizeof all / sizeof all[0]; i++) cudaFree(all[i]);
}
