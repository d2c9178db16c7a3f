// Runs the learner's kernel on random numbers. Arguments: seed, blocks.
#include <stdio.h>
#include <stdlib.h>

void check_launch(int blocks, int *in, int *out);

int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int blocks = atoi(argv[2]);
    int *in, *out;
    cudaMallocManaged(&in, blocks * 128 * sizeof(int));
    cudaMallocManaged(&out, blocks * sizeof(int));
    for (int i = 0; i < blocks * 128; i++) {
        in[i] = 1 + rand() % 99;
    }
    cudaMemset(out, 0, blocks * sizeof(int));
    check_launch(blocks, in, out);
    cudaDeviceSynchronize();
    for (int b = 0; b < blocks; b++) {
        fprintf(stderr, "out[%d] = %d\n", b, out[b]);
    }
    cudaFree(in);
    cudaFree(out);
    return 0;
}

#define main check_unused_main
#include "main.cu"

void check_launch(int check_blocks, int *check_in, int *check_out) {
    blockSum<<<check_blocks, 128>>>(check_in, check_out);
}
