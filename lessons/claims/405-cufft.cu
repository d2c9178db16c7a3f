// Making a plan is slow beside running it.
#include "timing.h"
#include <cufft.h>

int main() {
    int n = 1 << 16;
    cufftComplex *signal = (cufftComplex *)numbers<float>(2 * n);
    cufftHandle plan, another;
    once("the first plan", [&] { cufftPlan1d(&plan, n, CUFFT_C2C, 1); });
    once("another", [&] { cufftPlan1d(&another, n, CUFFT_C2C, 1); });
    timed("a transform", [&] { cufftExecC2C(plan, signal, signal, CUFFT_FORWARD); });
}
