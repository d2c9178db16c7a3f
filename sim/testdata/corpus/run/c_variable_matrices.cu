// Sizes both dimensions of a host array at run time.
#include <stdio.h>

__global__ void fill(int *cells) { cells[threadIdx.y * blockDim.x + threadIdx.x] = 10 * threadIdx.y + threadIdx.x; }

int main(void) {
    int rows = 3, columns = 5, *d_cells;
    int cells[rows][columns];
    cudaMalloc(&d_cells, sizeof cells);
    fill<<<1, dim3(columns, rows)>>>(d_cells);
    cudaMemcpy(cells, d_cells, sizeof cells, cudaMemcpyDeviceToHost);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) printf("%3d%s", cells[r][c], c + 1 == columns ? "\n" : "");
    printf("%zu %zu %d\n", sizeof cells, sizeof cells[0], **(cells + 2));
    cudaFree(d_cells);
}
