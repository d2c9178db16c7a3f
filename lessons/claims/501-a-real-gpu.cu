// A kernel's first launch is slower than its next.
#include "timing.h"

__global__ void square(int *x) { x[threadIdx.x] *= x[threadIdx.x]; }

int main() {
    int *x = numbers<int>(64);
    for (const char *which : {"the first launch", "the second", "the third"}) once(which, [&] { square<<<1, 64>>>(x); });
}
