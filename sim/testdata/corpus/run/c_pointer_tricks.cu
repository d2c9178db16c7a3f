// Uses pointers in the ways that a checker could mistake for faults: rounded, xor-ed, biased and past the end.
#include <stdint.h>
#include <stdio.h>

struct Link { uintptr_t neighbours; int value; };
struct Base { int tag; };
struct Derived { Base base; float x, y, z; };

__host__ __device__ void show(int t) {
    Link links[3];
    for (int i = 0; i < 3; i++) links[i] = {(i > 0 ? (uintptr_t)&links[i - 1] : 0) ^ (i < 2 ? (uintptr_t)&links[i + 1] : 0), i + t};
    int walked = 0;
    for (Link *at = t & 1 ? links : links + 2, *from = NULL, *to; at; from = at, at = to) {
        walked = walked * 10 + at->value;
        to = (Link *)(at->neighbours ^ (uintptr_t)from);
    }
    alignas(16) char pool[32];
    double *rounded = (double *)(((uintptr_t)(pool + 5 * t) + 7) & ~(uintptr_t)7);
    *rounded = t / 4.0;
    int cells[7] = {1, 2, 3, 4, 5, 6, 7}, *centre = cells + 3, *end = *(&cells + 1);
    Derived d = {{t}, 1, 2, 3};
    Base *base = &d.base;
    printf("%03d %d %g %d %d %g\n", walked, (int)((char *)rounded - pool), *rounded, centre[-t], end[-1 - t], ((Derived *)base)->z);
}

__global__ void onDevice() { show(threadIdx.x); }

int main(void) {
    show(1);
    onDevice<<<1, 4>>>();
    cudaDeviceSynchronize();
}
