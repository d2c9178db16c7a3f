// Lanes that go along a row beat lanes that go down a column.
#include "timing.h"

namespace start {
#include "../course/204-coalescing/start.cu"
}
namespace solution {
#include "../course/204-coalescing/solution.cu"
}

int main() {
    int n = 8192;
    float *a = numbers<float>(n * n);
    timed("x is the row", [&] { start::brightenAll(a, n, n); });
    timed("x is the column", [&] { solution::brightenAll(a, n, n); });
}
