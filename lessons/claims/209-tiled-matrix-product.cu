// Tiles speed up a matrix product.
#include "timing.h"

namespace plain {
#include "../course/112-matrix-product/solution.cu"
}
namespace start {
#include "../course/209-tiled-matrix-product/start.cu"
}
namespace solution {
#include "../course/209-tiled-matrix-product/solution.cu"
}

int main() {
    int n = 2048;
    float *a = numbers<float>(n * n), *b = numbers<float>(n * n), *c = numbers<float>(n * n);
    dim3 blocks(n / 16, n / 16), threads(16, 16);
    timed("the first matrix product", [&] { plain::multiply<<<blocks, threads>>>(a, b, c, n, n, n); });
    timed("the starter", [&] { start::multiply<<<blocks, threads>>>(a, b, c, n, n, n); });
    timed("tiled", [&] { solution::multiply<<<blocks, threads>>>(a, b, c, n, n, n); });
}
