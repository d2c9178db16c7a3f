// Uses the extensions of GCC that C programmers take for granted.
#include <stdio.h>

#define LARGER(a, b) ({ __typeof__(a) first = (a); __typeof__(b) second = (b); first > second ? first : second; })
#define unlikely(x) __builtin_expect(!!(x), 0)

// Host only: in device code, nvcc 13 matches just the first value of a range.
static inline __attribute__((always_inline)) int kindOf(char c) {
    switch (c) {
    case '0' ... '9': return 1;
    case 'a' ... 'z': return 2;
    }
    return 0;
}

__host__ __device__ void show(int t, const char *__restrict__ text) {
    int calls = t, spare __attribute__((unused));
    int best = LARGER(calls++, 1);
    if (unlikely(t > 100)) return;
    printf("%d %d %d %d\n", best, calls, text[t], t % 2 ?: 7);
}

__global__ void onDevice() { show(threadIdx.x, "a1 z"); }

int main(void) {
    show(2, "xy9");
    printf("%d %d %d\n", kindOf('7'), kindOf('z'), kindOf('A'));
    onDevice<<<1, 4>>>();
    cudaDeviceSynchronize();
    volatile unsigned x = 0x00F01000;
    printf("%d %d %d %x %s\n", __builtin_popcount(x), __builtin_clz(x), __builtin_ctz(x), __builtin_bswap32(x), __PRETTY_FUNCTION__);
}
