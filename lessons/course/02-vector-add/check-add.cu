// Runs the learner's kernel on random arrays. Arguments: seed, elements, threads in a block.
#include <stdio.h>
#include <stdlib.h>

void check_launch(int blocks, int threads, int *a, int *b, int *c, int n);

int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = atoi(argv[2]), threads = atoi(argv[3]);
    int *a, *b, *c;
    cudaMallocManaged(&a, n * sizeof(int));
    cudaMallocManaged(&b, n * sizeof(int));
    cudaMallocManaged(&c, n * sizeof(int));
    for (int i = 0; i < n; i++) {
        a[i] = 1 + rand() % 99;
        b[i] = 1 + rand() % 99;
        c[i] = 0;
    }
    check_launch((n + threads - 1) / threads, threads, a, b, c, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) {
        fprintf(stderr, "a[%d] = %d, b[%d] = %d, c[%d] = %d\n", i, a[i], i, b[i], i, c[i]);
    }
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return 0;
}

#define main check_unused_main
#include "main.cu"

void check_launch(int check_blocks, int check_threads, int *check_a, int *check_b, int *check_c, int check_n) {
    add<<<check_blocks, check_threads>>>(check_a, check_b, check_c, check_n);
}
