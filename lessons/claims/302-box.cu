// A box may gain nothing on a small stencil, and its saving grows with the stencil.
#include "timing.h"

namespace start {
#include "../course/302-box/start.cu"
}
namespace solution {
#include "../course/302-box/solution.cu"
}

template <int Radius, bool Box> __global__ void blur(int *in, int *out, int n) {
    const int side = 16 + 2 * Radius;
    __shared__ int tile[side][side];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 16, top = blockIdx.y * 16;
    if (Box) {
        for (int i = y * 16 + x; i < side * side; i += 256)
            tile[i / side][i % side] = start::pixel(in, left + i % side - Radius, top + i / side - Radius, n, n);
        __syncthreads();
    }
    int sum = 0;
    for (int dy = -Radius; dy <= Radius; dy++)
        for (int dx = -Radius; dx <= Radius; dx++)
            sum += Box ? tile[y + Radius + dy][x + Radius + dx] : start::pixel(in, left + x + dx, top + y + dy, n, n);
    out[(top + y) * n + left + x] = sum;
}

int main() {
    int n = 8192;
    int *a = numbers<int>(n * n), *b = numbers<int>(n * n);
    timed("3 by 3, the starter", [&] { start::blur<<<dim3(n / 8, n / 8), dim3(8, 8)>>>(a, b, n, n); });
    timed("3 by 3, the solution", [&] { solution::blur<<<dim3(n / 8, n / 8), dim3(8, 8)>>>(a, b, n, n); });
    dim3 blocks(n / 16, n / 16), threads(16, 16);
    timed("9 by 9, from global memory", [&] { blur<4, false><<<blocks, threads>>>(a, b, n); });
    timed("9 by 9, from a box", [&] { blur<4, true><<<blocks, threads>>>(a, b, n); });
}
