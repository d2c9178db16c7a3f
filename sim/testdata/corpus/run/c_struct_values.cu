// Returns, assigns, chooses and nests whole structs, with lanes that take different ones.
#include <stdio.h>

struct Small { char a, b, c; };
struct Matrix { long long m[2][2]; };
struct Nested { Small small[2]; Matrix matrix; float scale; };
struct Empty {};

__host__ __device__ Matrix times(Matrix a, Matrix b) {
    Matrix r = {};
    for (int i = 0; i < 8; i++) r.m[i >> 2][i >> 1 & 1] += a.m[i >> 2][i & 1] * b.m[i & 1][i >> 1 & 1];
    return r;
}

__host__ __device__ Matrix power(Matrix base, int n) {
    if (n == 0) return {{{1, 0}, {0, 1}}};
    Matrix half = power(times(base, base), n / 2);
    return n % 2 ? times(half, base) : half;
}

__host__ __device__ Small rotated(Small s, Empty) { return Small{s.b, s.c, s.a}; }

__host__ __device__ void show(Nested n, int t) {
    Nested copy, other;
    copy = other = n;
    n.small[t & 1] = rotated(n.small[t & 1], Empty());
    n.small[0] = {n.small[0].c, n.small[0].b, n.small[0].a};  // read before it is written
    copy.matrix = times(copy.matrix, copy.matrix);
    Small chosen = t % 3 ? n.small[0] : (t++, n.small[1]);
    other.scale *= t;
    printf("%c%c%c %c %lld %lld %.2f %.2f\n", chosen.a, chosen.b, chosen.c, (t > 2 ? n : copy).small[1].a,
           power(n.matrix, 9 * t).m[0][1], copy.matrix.m[0][0], other.scale, n.scale);
}

__global__ void onDevice(char before, Nested n, short after) {
    n.scale += threadIdx.x + before + after;  // each thread has its own copy
    show(n, threadIdx.x);
}

int main(void) {
    Nested n = {{{'a', 'b', 'c'}, {'x', 'y', 'z'}}, {1, 1, 1, 0}, 0.25f};
    show(n, 0);
    show(n, 5);
    onDevice<<<1, 6>>>(1, n, -1);
    cudaDeviceSynchronize();
    printf("%c %zu %zu\n", n.small[0].a, sizeof(Nested), sizeof(Empty));
}
