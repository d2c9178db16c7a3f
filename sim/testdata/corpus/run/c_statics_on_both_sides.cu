// Gives a function that runs on both sides one set of statics for each.
#include <stdio.h>

__host__ __device__ int nextStep() {
    static const int steps[] = {1, 10, 100};
    static int calls, total = 5;
    return total += steps[calls++ % 3];
}

__global__ void onDevice() { printf("device %d\n", nextStep()); }

int main(void) {
    for (int round = 0; round < 3; round++) {
        nextStep();
        printf("host %d\n", nextStep());
        onDevice<<<1, 1>>>();
        cudaDeviceSynchronize();
    }
}
