// Folding in half beats pairing neighbours, and adding while loading beats both.
#include "timing.h"

namespace halves {
#include "../course/303-reduction/solution.cu"
}
namespace solution {
#include "../course/304-reduction-any-size/solution.cu"
}

__global__ void neighbours(int *in, int *out) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 128 + t];
    __syncthreads();
    for (int gap = 1; gap < 128; gap *= 2) {
        if (t % (2 * gap) == 0) s[t] += s[t + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

int main() {
    int n = 1 << 26;
    int *in = numbers<int>(n), *out = numbers<int>(n / 128);
    timed("pair neighbours", [&] { neighbours<<<n / 128, 128>>>(in, out); });
    timed("fold in half", [&] { halves::blockSum<<<n / 128, 128>>>(in, out); });
    timed("add while loading", [&] { solution::blockSums<<<2112, 128>>>(in, out, n); });
}
