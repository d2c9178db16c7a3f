// A warp for each row wins on long or uneven rows, and a thread for each on short ones.
#include "timing.h"

namespace solution {
#include "../course/312-sparse-matrices/solution.cu"
}

__global__ void threadForEach(int *start, int *column, float *value, float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = start[row]; k < start[row + 1]; k++) sum += value[k] * x[column[k]];
    y[row] = sum;
}

// One row in 32 has the rare length.
void compare(int usual, int rare) {
    const int rows = 1 << 19;
    static int starts[rows + 1];
    for (int r = 0; r < rows; r++) starts[r + 1] = starts[r] + (r % 32 ? usual : rare);
    int *start = numbers<int>(rows + 1), *column = numbers<int>(starts[rows], rows);
    float *value = numbers<float>(starts[rows]), *x = numbers<float>(rows), *y = numbers<float>(rows);
    cudaMemcpy(start, starts, sizeof starts, cudaMemcpyHostToDevice);
    printf("rows of %d, and one in 32 of %d\n", usual, rare);
    timed("  a thread for each", [&] { threadForEach<<<rows / 256, 256>>>(start, column, value, x, y); });
    timed("  a warp for each", [&] { solution::multiply<<<rows / 8, 256>>>(start, column, value, x, y, rows); });
}

int main() {
    compare(2, 2);
    compare(2, 100);
    compare(2, 2000);
    compare(256, 256);
}
