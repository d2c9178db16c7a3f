// Lays out bit-fields of mixed types across storage units, and reads what assignments to them yield.
#include <stdio.h>
#include <string.h>

enum Colour { RED, GREEN, BLUE, GREY };

struct Mixed {
    char tag;
    int delta : 12;
    bool on : 1;
    Colour colour : 2;
    unsigned : 3;
    unsigned spill : 20;
    long long big : 40;
    unsigned long long top : 33;
    short tiny : 1;
    unsigned full : 32;
};

struct __attribute__((packed)) Tight {
    unsigned char a : 3;
    unsigned b : 30;
    unsigned short c : 9;
};

__host__ __device__ void exercise(Mixed *m, int t) {
    int stored = (m->delta = 2047 + t);
    m->on = t & 2;
    m->colour = (Colour)(t + 1 & 3);
    unsigned old = m->spill--;
    m->big = -(1LL << 38) * t - 5;
    m->big /= 3;
    m->top = ~0ULL;
    m->top += t;
    m->tiny = t;
    m->full = t;
    printf("%5d %u %d %d %d %lld %llu %d %d %d\n", stored, old, m->on, m->colour, m->spill, (long long)m->big,
           (unsigned long long)m->top, m->tiny, m->spill - 2000000 < 0, m->full - 5 < 0);
}

__global__ void run(Mixed *all, Tight *tight) {
    exercise(all + threadIdx.x, threadIdx.x);
    Tight *mine = tight + threadIdx.x;
    mine->b = 0x2AAAAAAA + threadIdx.x;
    mine->c -= 2;
}

int main(void) {
    Mixed *all;
    Tight *tight;
    cudaMallocManaged(&all, 4 * sizeof *all);
    cudaMallocManaged(&tight, 4 * sizeof *tight);
    memset(all, 0, 4 * sizeof *all);
    memset(tight, 0, 4 * sizeof *tight);
    run<<<1, 4>>>(all, tight);
    cudaDeviceSynchronize();
    exercise(all, 1);
    for (size_t i = 0; i < sizeof(Mixed); i++) printf("%02x", ((unsigned char *)&all[3])[i]);
    printf("\nsizes %zu %zu; %u %x %u\n", sizeof(Mixed), sizeof(Tight), tight[3].a, tight[3].b, tight[3].c);
    cudaFree(all);
    cudaFree(tight);
}
