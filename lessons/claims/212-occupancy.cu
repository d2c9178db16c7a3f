// Counts are faster in registers than in local memory, and in a fuller SM.
#include "timing.h"

namespace start {
#include "../course/212-occupancy/start.cu"
}
namespace solution {
#include "../course/212-occupancy/solution.cu"
}

int main() {
    int n = 1 << 20, throws = 100;
    int *dice = numbers<int>(n * throws, 6), *out = numbers<int>(6 * n);
    cudaFuncAttributes before, after;
    cudaFuncGetAttributes(&before, start::tally);
    cudaFuncGetAttributes(&after, solution::tally);
    printf("bytes of local memory: %zu, then %zu\n", before.localSizeBytes, after.localSizeBytes);
    timed("local, blocks of 32", [&] { start::tally<<<n / 32, 32>>>(dice, out, n, throws); });
    timed("local, blocks of 128", [&] { start::tally<<<n / 128, 128>>>(dice, out, n, throws); });
    timed("registers, blocks of 32", [&] { solution::tally<<<n / 32, 32>>>(dice, out, n, throws); });
    timed("registers, blocks of 128", [&] { solution::tally<<<n / 128, 128>>>(dice, out, n, throws); });
}
