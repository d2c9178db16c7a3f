// A running sum is faster in a register than in global memory.
#include "timing.h"

namespace start {
#include "../course/203-memories/start.cu"
}
namespace solution {
#include "../course/203-memories/solution.cu"
}

int main() {
    int n = 1 << 18, days = 365;
    float *rain = numbers<float>(n * days), *total = numbers<float>(n);
    timed("sum in global memory", [&] { start::addUp<<<n / 256, 256>>>(rain, total, n, days); });
    timed("sum in a register", [&] { solution::addUp<<<n / 256, 256>>>(rain, total, n, days); });
}
