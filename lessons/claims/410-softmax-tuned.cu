// The fused softmax beats the two kernels, and comes close to a copy.
#include "timing.h"

namespace start {
#include "../course/410-softmax-tuned/start.cu"
}
namespace solution {
#include "../course/410-softmax-tuned/solution.cu"
}

int main() {
    int rows = 1 << 18, columns = 128, n = rows * columns;
    float *x = numbers<float>(n), *y = numbers<float>(n);
    timed("two kernels, a thread for each row", [&] { start::softmax(x, y, rows, columns); });
    timed("fused, a warp for each row", [&] { solution::softmax(x, y, rows, columns); });
    timed("a copy", [&] { cudaMemcpy(y, x, n * sizeof(float), cudaMemcpyDeviceToDevice); });
}
