// A tile speeds up a transpose, and so does padding the tile.
#include "timing.h"

namespace plain {
#include "../course/207-transpose/start.cu"
}
namespace tiled {
#include "../course/207-transpose/solution.cu"
}
namespace padded {
#include "../course/208-banks/solution.cu"
}

int main() {
    int n = 8192;
    float *a = numbers<float>(n * n), *b = numbers<float>(n * n);
    dim3 blocks(n / 32, n / 32), threads(32, 32);
    timed("plain", [&] { plain::transpose<<<blocks, threads>>>(a, b, n, n); });
    timed("tiled", [&] { tiled::transpose<<<blocks, threads>>>(a, b, n, n); });
    timed("padded", [&] { padded::transpose<<<blocks, threads>>>(a, b, n, n); });
    timed("a copy", [&] { cudaMemcpy(b, a, n * n * sizeof(float), cudaMemcpyDeviceToDevice); });
}
