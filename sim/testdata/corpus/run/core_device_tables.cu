// Initialises device and constant variables with strings, structs and addresses, and keeps them across launches.
#include <stdio.h>

struct Planet { char name[8]; float mass; const char *kind; };
struct Counter { int n; };

__constant__ Planet planets[] = {{"Venus", 0.815f, "rock"}, {"Saturn", 95.2f, "gas"}, {"Uranus", 14.5f, "ice"}};
__constant__ char greeting[] = "hello";
__device__ const char *const moods[] = {"calm", "stormy"};
static __device__ unsigned char lookup[2][3] = {{1, 2}, {250}};
__device__ __constant__ double third = 1.0 / 3;
__device__ float3 origin = {1, 2, 3};
__device__ Counter launches;
__shared__ int scratch[4];

__device__ int neighbour() { return scratch[(threadIdx.x + 1) % 3]; }

__global__ void describe() {
    const Planet &p = planets[threadIdx.x];
    scratch[threadIdx.x] = lookup[1][threadIdx.x] += 4;
    __syncthreads();
    printf("%s %s: %.3f, %s, %s, %d, %g, launch %d\n", greeting, p.name, p.mass * third, p.kind, moods[p.mass > 10], neighbour(), origin.z, launches.n);
    __syncthreads();
    if (!threadIdx.x) launches.n++, origin.z /= 2;
}

int main() {
    for (int i = 0; i < 2; i++) describe<<<1, sizeof planets / sizeof(Planet)>>>();
    cudaDeviceSynchronize();
    Planet copy;
    cudaMemcpyFromSymbol(&copy, planets, sizeof copy, sizeof copy);
    printf("%s %zu\n", copy.name, sizeof greeting);
}
