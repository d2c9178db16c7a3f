// Multiplies matrices through struct views that kernels take by value and slice.
#include <stdio.h>

#define SIDE 8

typedef struct {
    int columns, rows, stride;
    float *cells;
} View;

__device__ View tileOf(const View whole, int row, int column) {
    View tile = whole;
    tile.columns = tile.rows = SIDE;
    tile.cells = &whole.cells[SIDE * (whole.stride * row + column)];
    return tile;
}

__host__ __device__ float &at(const View &v, int row, int column) { return v.cells[row * v.stride + column]; }

__global__ void multiply(const View, const View, View);

static View allocate(int rows, int columns) {
    View v = {columns, rows, columns + 3, NULL};
    cudaMallocManaged(&v.cells, rows * v.stride * sizeof(float));
    for (int i = 0; i < rows * columns; i++) at(v, i / columns, i % columns) = (i * 37 % 101) / 7.0f;
    return v;
}

int main() {
    View a = allocate(16, 40), b = allocate(40, 24), c = allocate(16, 24);
    dim3 block(SIDE, SIDE), grid(c.columns / block.x, c.rows / block.y);
    multiply<<<grid, block>>>(a, b, c);
    cudaDeviceSynchronize();
    int different = 0;
    for (int r = 0; r < c.rows; r++)
        for (int k = 0; k < c.columns; k++) {
            float sum = 0;
            for (int i = 0; i < a.columns; i++) sum += at(a, r, i) * at(b, i, k);
            different += sum != at(c, r, k);
        }
    printf("%.9g %.9g; %d cells round otherwise on the host\n", at(c, 0, 0), at(c, 15, 23), different);
    cudaFree(a.cells), cudaFree(b.cells), cudaFree(c.cells);
}

__global__ void multiply(const View a, const View b, View c) {
    int row = threadIdx.y, column = threadIdx.x;
    float sum = 0;
    for (int m = 0; m < a.columns / SIDE; ++m) {
        __shared__ float left[SIDE][SIDE], right[SIDE][SIDE];
        left[row][column] = at(tileOf(a, blockIdx.y, m), row, column);
        right[row][column] = at(tileOf(b, m, blockIdx.x), row, column);
        __syncthreads();
        for (int e = 0; e < SIDE; ++e) sum += left[row][e] * right[e][column];
        __syncthreads();
    }
    at(tileOf(c, blockIdx.y, blockIdx.x), row, column) = sum;
}
