// A warp pays for both sides of a branch, which matters when they are long.
#include "timing.h"

namespace start {
#include "../course/202-divergence/start.cu"
}
namespace solution {
#include "../course/202-divergence/solution.cu"
}

template <bool Regrouped> __global__ void stirLong(int *a) {
    int t = threadIdx.x;
    int i = blockIdx.x * 64 + (Regrouped ? 2 * (t % 32) + t / 32 : t);
    int v = a[i];
    if (i % 2 == 0) {
        for (int k = 0; k < 200; k++) v = v * v % 101;
    } else {
        for (int k = 0; k < 200; k++) v = (3 * v + 1) % 103;
    }
    a[i] = v;
}

int main() {
    int n = 1 << 24;
    int *a = numbers<int>(n, 99);
    timed("4 rounds, divergent", [&] { start::stir<<<n / 64, 64>>>(a, n); });
    timed("4 rounds, regrouped", [&] { solution::stir<<<n / 64, 64>>>(a, n); });
    timed("200 rounds, divergent", [&] { stirLong<false><<<n / 64, 64>>>(a); });
    timed("200 rounds, regrouped", [&] { stirLong<true><<<n / 64, 64>>>(a); });
}
