// Streams let copies and kernels overlap.
#include "timing.h"

namespace start {
#include "../course/402-streams/start.cu"
}
namespace solution {
#include "../course/402-streams/solution.cu"
}

int main() {
    int n = 1 << 24, *in, *out;
    cudaMallocHost(&in, n * sizeof(int));
    cudaMallocHost(&out, n * sizeof(int));
    for (int i = 0; i < n; i++) in[i] = i % 100;
    timed("one thing at a time", [&] { start::process(in, out, n); });
    timed("four streams", [&] { solution::process(in, out, n); });
}
