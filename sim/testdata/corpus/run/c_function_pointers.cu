// Calls through function pointers: tables, struct members, results, and a different target in each lane.
#include <stdio.h>

typedef int (*Binary)(int, int);
typedef float Unary(float);

__host__ __device__ int add(int a, int b) { return a + b; }
__host__ __device__ int subtract(int a, int b) { return a - b; }
__host__ __device__ int larger(int a, int b) { return a > b ? a : b; }
__device__ int power(int a, int b) { return b ? a * power(a, b - 1) : 1; }
__device__ float halve(float x) { return x / 2; }
__device__ float square(float x) { return x * x; }

__device__ Binary table[] = {add, &subtract, larger, power};
__device__ Unary *chosen = square;

struct Step {
    const char *name;
    int (*apply)(int, int);
};

__host__ __device__ int (*pick(char sign))(int, int) { return sign == '+' ? add : sign == '-' ? subtract : NULL; }

__host__ __device__ int fold(const int *v, int n, int combine(int, int)) {
    int result = *v;
    while (--n) result = (*combine)(result, *++v);
    return result;
}

__global__ void dispatch(int *out, Unary *f) {
    int t = threadIdx.x, v[] = {t, 2, 3};
    Binary op = pick("+-?"[t % 3]);
    out[t] = fold(v, 3, table[t % 4]) * 100 + (op ? op == add : (int)(t & 1 ? halve : f)(t));
}

__global__ void first(int *out) { out[threadIdx.x] += 1000000; }
__global__ void second(int *out) { out[threadIdx.x] *= -1; }

int main(void) {
    int out[12], *d_out;
    Unary *f;
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpyFromSymbol(&f, chosen, sizeof f);
    dispatch<<<1, 12>>>(d_out, f);
    void (*kernels[2])(int *) = {first, second};
    for (int i = 0; i < 2; i++) kernels[i]<<<1, 2 + i>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 12; i++) printf("%d ", out[i]);

    const struct Step steps[] = {{"add", add}, {"subtract", pick('-')}, {"larger", larger}, {NULL, NULL}};
    for (const Step *s = steps; s->apply; s++) printf("\n%s: %d", s->name, fold(out + 3, 4, s->apply));
    int (*say)(const char *, ...) = printf;
    say("\nsame %d, different %d, null %d\n", pick('+') == add, steps[0].apply != steps[1].apply, !pick('*'));
    cudaFree(d_out);
}
