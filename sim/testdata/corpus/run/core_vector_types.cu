// Moves pixels and particles as CUDA's vector types, and reads floats four at a time.
#include <stdio.h>

__host__ __device__ inline float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
__device__ __forceinline__ int2 place() { return make_int2(threadIdx.x, blockIdx.y); }

__global__ void run(uchar4 *pixels, float3 *positions, float *flat) {
    const uint3 t = threadIdx;
    const dim3 shape = blockDim;
    int i = place().y * shape.x + t.x;
    uchar4 p = pixels[i];
    unsigned char grey = .25f * p.x + .5f * p.y + .25f * p.z;
    pixels[i] = make_uchar4(grey, grey, p.z + 200, 255);
    float4 v = reinterpret_cast<float4 *>(flat)[i];
    positions[i] = positions[i] + float3{v.x, v.y, v.z + v.w};
    ((float2 *)flat)[2 * i + 1] = {v.y, v.x};
}

int main() {
    uchar4 *pixels;
    float3 *positions;
    float *flat;
    cudaMallocManaged(&pixels, 6 * sizeof(uchar4));
    cudaMallocManaged(&positions, 6 * sizeof(float3));
    cudaMallocManaged(&flat, 24 * sizeof(float));
    for (int i = 0; i < 24; i++) flat[i] = ((unsigned char *)pixels)[i] = i * 11;
    for (int i = 0; i < 6; i++) positions[i] = make_float3(i, -i, 0.5);
    run<<<dim3(1, 2), 3>>>(pixels, positions, flat);
    cudaDeviceSynchronize();
    for (int i = 0; i < 6; i++)
        printf("%08x (%g, %g, %g) %g\n", *(unsigned *)&pixels[i], positions[i].x, positions[i].y, positions[i].z, flat[4 * i + 3]);
    cudaFree(pixels);
    cudaFree(positions);
    cudaFree(flat);
}
