// Shows short circuits, the comma, the conditional, increments and precedence, with lanes that disagree.
#include <stdio.h>

__host__ __device__ int mark(unsigned *log, int id, int value) {
    *log = *log * 16 + id;
    return value;
}

__host__ __device__ void show(int t) {
    unsigned log = 0;
    int a = t, b = 10, v[4] = {1, 2, 3, 4}, *p = v;
    int logic = mark(&log, 1, t & 1) && mark(&log, 2, t & 2) || !mark(&log, 3, t & 4) && mark(&log, 4, 7);
    int choice = t < 2 ? mark(&log, 5, -1) : t < 5 ? mark(&log, 6, 0) : (mark(&log, 7, 9), 1);
    (t & 1 ? a : b) += 100;
    t % 3 && (b -= 3);
    t % 3 || a++;
    int post = *p++;
    post += *++p;
    ++*p;
    (*p)--;
    v[mark(&log, 8, t % 4)] <<= 2;  // the index is computed once
    int x, y;
    x = y = (a += 2, a * 2);
    ++(x -= 5);
    int size = sizeof(a++) + sizeof -b + sizeof(char) * 2;
    int tight = 1 + 2 << t % 3 & 0xE | t == 3 ^ -~t;
    double mixed = t & 1 ? 1 : 2.5;
    printf("t=%d log=%06x %d %2d a=%3d b=%3d post=%d v=%d,%d,%d,%d x=%d y=%d %d %d %.1f %d\n", t, log, logic, choice, a, b,
           post, v[0], v[1], v[2], v[3], x, y, size, tight, mixed, 3 > t > 0);
}

__global__ void onDevice() { show(threadIdx.x); }

int main(void) {
    for (int t = 0; t < 8; t++) show(t);
    onDevice<<<1, 8>>>();
    cudaDeviceSynchronize();
}
