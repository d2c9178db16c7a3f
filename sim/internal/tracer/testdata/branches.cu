#include <stdio.h>

__global__ void k(int n) {
    int t = threadIdx.x;
    if (t >= n) return;
    if (t == 0 || t == 1) {
        if (t == 1) t = 11;
    } else {
        printf("%d\n", t);
    }
    for (int i = 0; i < 2; i++) {
        if (t == 0) break;
        if (t == 2) continue;
        t++;
    }
    switch (t) {
    case 0: t = 1; break;
    default: t = 2;
    }
}

int main() {
    k<<<1, 4>>>(3);
    cudaDeviceSynchronize();
}
