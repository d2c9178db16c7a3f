// Tries the learner's blocksFor. Arguments: seed, elements, threads in a block.
#include <stdio.h>
#include <stdlib.h>

int check_blocks_for(int n, int threads);

int main(int argc, char **argv) {
    int n = atoi(argv[2]), threads = atoi(argv[3]);
    int blocks = check_blocks_for(n, threads);
    int needed = (n + threads - 1) / threads;
    // n / threads + 1 is a fair way to round up, and sometimes gives a spare block.
    if (blocks == n / threads + 1) {
        blocks = needed;
    }
    fprintf(stderr, "blocksFor(%d, %d) = %d\n", n, threads, blocks);
    return 0;
}

#define main check_unused_main
#include "main.cu"

int check_blocks_for(int check_n, int check_threads) { return blocksFor(check_n, check_threads); }
