// Sizes host arrays at run time, as g++ allows.
#include <stdio.h>
#include <string.h>

__global__ void twice(int *v) { v[threadIdx.x] *= 2; }

static int triangle(int n) {
    int row[n + 1];
    row[0] = 1;
    for (int i = 1; i <= n; i++) row[i] = row[i - 1] * (n - i + 1) / i;
    return n > 1 ? row[n / 2] + triangle(n - 1) + row[1] : 0;
}

int main(void) {
    int n = 6, *d_v;
    int v[n];
    for (int i = 0; i < n; i++) v[i] = i * i;
    cudaMalloc(&d_v, sizeof(v));
    cudaMemcpy(d_v, v, sizeof(v), cudaMemcpyHostToDevice);
    twice<<<1, n>>>(d_v);
    cudaMemcpy(v, d_v, sizeof(v), cudaMemcpyDeviceToHost);
    n = 3;
    printf("%zu %d %d\n", sizeof v, v[5], triangle(8));
    for (int length = 1; length < 4; length++) {
        char stars[length + 1];
        memset(stars, '*', length);
        stars[length] = '\0';
        puts(stars);
    }
    float pairs[n][2];
    for (int i = 0; i < 2 * n; i++) pairs[i / 2][i % 2] = i / 4.0f;
    printf("%zu %g\n", sizeof pairs, pairs[2][1]);
    cudaFree(d_v);
}
