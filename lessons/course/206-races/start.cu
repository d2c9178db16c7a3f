#include <stdio.h>

// One block, of up to 256 threads, with an element for each.
__global__ void pascal(int *a, int rounds) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = a[t];

    for (int r = 0; r < rounds; r++) {
        int left = 0;
        if (t > 0) {
            left = s[t - 1];
        }
        if (t > 0) {
            s[t] += left;
        }
    }
    a[t] = s[t];
}

int main() {
    int *a;
    cudaMallocManaged(&a, 64 * sizeof(int));
    for (int i = 0; i < 64; i++) a[i] = 0;
    a[30] = 1;  // near the end of the first warp

    pascal<<<1, 64>>>(a, 6);
    cudaDeviceSynchronize();

    printf("Wanted: 1 6 15 20 15 6 1\n");
    printf("Got:   ");
    for (int i = 30; i < 37; i++) printf(" %d", a[i]);
    printf("\n");
    cudaFree(a);
    return 0;
}
