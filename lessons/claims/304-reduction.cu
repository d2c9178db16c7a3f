// Folding in half beats pairing neighbours, once blocks do more than start. Adding while loading beats both.
#include "timing.h"

namespace solution {
#include "../course/304-reduction-any-size/solution.cu"
}

// Each block sums one piece of 128 numbers after another.
template <bool Halves> __global__ void fold(int *in, int *out, int pieces) {
    __shared__ int s[128];
    int t = threadIdx.x;
    for (int piece = blockIdx.x; piece < pieces; piece += gridDim.x) {
        s[t] = in[piece * 128 + t];
        __syncthreads();
        for (int round = 0; round < 7; round++) {
            int gap = Halves ? 64 >> round : 1 << round;
            if (Halves ? t < gap : t % (2 * gap) == 0) s[t] += s[t + gap];
            __syncthreads();
        }
        if (t == 0) out[piece] = s[0];
    }
}

int main() {
    int n = 1 << 26, pieces = n / 128;
    int *in = numbers<int>(n), *out = numbers<int>(pieces);
    for (int blocks : {pieces, 2112}) {
        printf("%d blocks\n", blocks);
        timed("  pair neighbours", [&] { fold<false><<<blocks, 128>>>(in, out, pieces); });
        timed("  fold in half", [&] { fold<true><<<blocks, 128>>>(in, out, pieces); });
    }
    timed("  add while loading", [&] { solution::blockSums<<<2112, 128>>>(in, out, n); });
}
