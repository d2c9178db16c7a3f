// Initialises arrays and structs in every way: partly, without inner braces, by name and from addresses.
#include <stdio.h>

struct Point { int x, y; };
struct Shape {
    char name[6];
    struct Point corners[3];
    float weight;
    const int *extra;
};

int primes[] = {2, 3, 5, 7, 11,};
int *middle = primes + 2, *last = &primes[sizeof primes / sizeof *primes - 1];
const char *words[] = {"zero", "one" + 1, NULL};
char grid[][4] = {"ab", {'c', 'd', 'e'}, ""};
Shape shapes[3] = {{"tri", {{1, 2}, {3}}, 0.5f, primes}, "flat", 1, 2, 3, 4, 5, 6, 7};
static int half(int n) { return n / 2; }
int computed = half(84) + *middle;
struct Ring { Ring *next; int value; } ring[2] = {{&ring[1], 1}, {ring, 2}};

__constant__ int weights[2][3] = {1, 2, 3, 4};
__device__ int counts[4] = {5, 6};
__device__ int *cursor = &counts[1];
__device__ Shape onDevice = {"dev", {{9, 8}}, 2.5f, counts};

__host__ __device__ void print(const Shape *s) {
    printf("%-5s (%d,%d) (%d,%d) (%d,%d) %.1f %d\n", s->name, s->corners[0].x, s->corners[0].y, s->corners[1].x,
           s->corners[1].y, s->corners[2].x, s->corners[2].y, s->weight, s->extra ? *s->extra : -1);
}

__global__ void build() {
    int t = threadIdx.x, total = 0;
    for (int round = 0; round < 3; round++) {
        int fresh[5] = {t, round};  // the rest is zero again in each round
        fresh[4] += ++fresh[2 + round % 2];
        total += fresh[0] + fresh[1] + fresh[2] + fresh[3] + fresh[4];
    }
    Point p = {.x = total, .y = weights[t][1 - t] + weights[1][2]};
    Shape s = {"own", {p, {}, {*cursor}}, t * 1.5f};
    print(t ? &s : &onDevice);
}

int main(void) {
    for (int i = 0; i < 3; i++) print(shapes + i);
    build<<<1, 2>>>();
    cudaDeviceSynchronize();
    int scalar = {4}, direct(5), braced{6}, zero{}, cube[2][2][2] = {{1, 2, 3}, {{4}, {5}}};
    Point named = {.y = 3}, copy = named, made = (Point){7, 8};
    printf("%d %d %s %d %zu %s %d %d\n", *middle, *last, words[1], !words[2], sizeof grid, grid[1], computed, ring->next->next->value);
    printf("%d %d %d %d %d,%d %d\n", scalar, direct, braced, zero, copy.x, copy.y, made.y);
    for (int i = 0; i < 8; i++) printf("%d", cube[i / 4][i / 2 % 2][i % 2]);
    printf("\n");
}
