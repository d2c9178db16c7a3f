// Launches the learner's kernel. Arguments: seed, threads.
#include <stdlib.h>

void check_launch(int threads);

int main(int argc, char **argv) {
    check_launch(atoi(argv[2]));
    cudaDeviceSynchronize();
    return 0;
}

#define main check_unused_main
#include "main.cu"

void check_launch(int check_threads) { hello<<<1, check_threads>>>(); }
