// Switches on wide, narrow, negative and sparse values, with the default anywhere and declarations inside.
#include <limits.h>
#include <stdio.h>

enum Op : unsigned char { PUSH = 200, ADD, MUL, DUP, LOOP, STOP = 255 };

__host__ __device__ int sparse(long long key) {
    int r = 0;
    switch (key) {
    case -1: r += 1;
    default: r += 10;
    case 1LL << 32: r += 100; break;
    case LLONG_MIN: return 7;
    case 'a' + 1: case sizeof(int): {
        int twice = 2 * (int)key;
        r = twice;
    } break;
    case 0:
        int late;
    case 1:
        late = 5;
        switch (key) { case 1: late++; break; }
        r = late;
    }
    switch (r) {}
    switch ((signed char)r) case -60: r = -r;
    return r;
}

__host__ __device__ int interpret(const unsigned char *code, int input) {
    int stack[8] = {input}, top = 0, laps = input % 3;
    for (const unsigned char *pc = code;;) {
        switch (Op op = (Op)*pc++) {
        case PUSH: stack[++top] = *pc++; continue;
        case DUP: top++; stack[top] = stack[top - 1]; break;
        case ADD: [[fallthrough]];
        case MUL: top--; stack[top] = op == ADD ? stack[top] + stack[top + 1] : stack[top] * stack[top + 1] % 1000; break;
        case LOOP: if (laps--) pc = code; break;
        case STOP: return stack[top];
        }
    }
}

__host__ __device__ void show(int t) {
    const long long keys[] = {-1, 0, 1, 4, 98, 1LL << 32, LLONG_MIN, 0xFFFFFFFF};
    const unsigned char code[] = {DUP, MUL, PUSH, 3, ADD, LOOP, STOP};
    printf("%d: %4d %4d\n", t, sparse(keys[t]), interpret(code, t));
}

__global__ void onDevice() { show(threadIdx.x); }

int main(void) {
    for (int t = 0; t < 8; t++) show(t);
    onDevice<<<1, 8>>>();
    cudaDeviceSynchronize();
}
