// Aligns and packs structs in each way that nvcc accepts, and checks that both sides agree.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct __align__(16) Particle { float x, y, z; };
struct Wide { char c; int i __attribute__((aligned(8))); } __attribute__((aligned(32)));
struct alignas(8) Pair { short a, b; };
#pragma pack(push, 1)
struct Header { char magic[2]; uint32_t size; uint16_t flags; double scale; };
#pragma pack(2)
struct Loose { char c; long long n; };
#pragma pack(pop)
struct Holder { char c; float4 v; double2 d; float3 f; uchar4 u; Pair p; };
struct Packet { int count; short data[]; };

__host__ __device__ void show(Header *h) {
    __align__(64) char buffer[3];
    Wide wide;
#define LAYOUT(T) (int)sizeof(T), (int)__alignof__(T)
    printf("%d/%d %d/%d %d/%d %d/%d %d/%d %d/%d %d/%d\n", LAYOUT(Particle), LAYOUT(Wide), LAYOUT(Pair), LAYOUT(Header),
           LAYOUT(Loose), LAYOUT(Holder), LAYOUT(Packet));
    printf("%d %d %d %d %d\n", (int)offsetof(Holder, d), (int)offsetof(Holder, u), (int)offsetof(Holder, p),
           (int)((uintptr_t)buffer % 64), (int)((uintptr_t)&wide % 32));
    h[1].size += h[0].flags;
    h[1].scale *= 2;
    printf("%u %g\n", h[1].size, h[1].scale);
}

__global__ void onDevice(Header *h, Packet *p) {
    show(h);
    for (int i = 1; i < p->count; i++) p->data[i] = p->data[i - 1] * -3;
}

int main(void) {
    Header *h;
    Packet *p;
    cudaMallocManaged(&h, 2 * sizeof(Header));
    cudaMallocManaged(&p, sizeof(Packet) + 5 * sizeof(short));
    h[0] = h[1] = Header{{'B', 'M'}, 70000, 9, 1.25};
    p->count = 5;
    p->data[0] = 2;
    show(h);
    onDevice<<<1, 1>>>(h, p);
    cudaDeviceSynchronize();
    printf("%d\n", p->data[4]);
    cudaFree(h);
    cudaFree(p);
}
