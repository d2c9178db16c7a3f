// A broom sums columns faster than a warp down each.
#include "timing.h"

namespace solution {
#include "../course/301-broom/solution.cu"
}

__global__ void down(int *table, int *sums, int width, int height) {
    int column = blockIdx.x * 4 + threadIdx.y, mine = 0;
    for (int row = threadIdx.x; row < height; row += 32) mine += table[row * width + column];
    for (int gap = 16; gap > 0; gap /= 2) mine += __shfl_down_sync(~0u, mine, gap);
    if (threadIdx.x == 0) sums[column] = mine;
}

int main() {
    int width = 32768, height = 2048;
    int *table = numbers<int>(width * height), *sums = numbers<int>(width);
    timed("a warp down each column", [&] { down<<<width / 4, dim3(32, 4)>>>(table, sums, width, height); });
    timed("broom", [&] { solution::columnSums<<<width / 32, dim3(32, 4)>>>(table, sums, width, height); });
}
