// Shows the order in which each compiler evaluates arguments and operands that C leaves open.
#include <stdio.h>
#include <stdlib.h>

__host__ __device__ int next(int *n) { return ++*n; }
__host__ __device__ int digits(int a, int b, int c) { return 100 * a + 10 * b + c; }
struct Pair { int a, b; __host__ __device__ Pair(int a, int b) : a(a), b(b) {} };

__host__ __device__ void show(int n) {
    printf("%d %d %d\n", next(&n), next(&n), next(&n));
    n = 0;
    int call = digits(next(&n), next(&n), next(&n));
    int sum = next(&n) * 10 + next(&n);
    Pair round(next(&n), next(&n)), braced{next(&n), next(&n)};
    printf("%d %d %d,%d %d,%d\n", call, sum, round.a, round.b, braced.a, braced.b);
    n = 0;
    printf("%d then %d\n", next(&n), n);
    printf("%d before %d\n", n, next(&n));
}

__global__ void onDevice(int n) { show(n); }
__global__ void launched(int a, int b) { printf("launched with %d %d\n", a, b); }

int main(void) {
    int n = 0;
    show(0);
    onDevice<<<1, 1>>>(0);
    launched<<<1, 1>>>(next(&n), next(&n));
    cudaDeviceSynchronize();
    float2 point = make_float2(rand() % 100, rand() % 100);
    printf("%g %g\n", point.x, point.y);
}
