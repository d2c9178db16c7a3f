// Shows that the built-in indices are unsigned, and passes arguments of every size to a kernel.
#include <stdio.h>

struct Three { char c[3]; };

__device__ unsigned flat(uint3 i, const dim3 &d) { return (i.z * d.y + i.y) * d.x + i.x; }

__global__ void probe(bool flag, double d, char c, long long big, Three three, float f, unsigned short s, int (*out)[4], dim3 shape) {
    int *mine = out[flat(blockIdx, gridDim) * 6 + flat(threadIdx, blockDim)];
    mine[0] = threadIdx.x - 1 < 5;
    mine[1] = (threadIdx.y - 2) / 2 + (threadIdx.x - 1.0 < 0) + (-warpSize < 0) + sizeof threadIdx + sizeof(blockDim.x);
    mine[2] = (long long)(blockIdx.z - 1) >> 31;
    mine[3] = flag + d + c + (big >> 40) + three.c[threadIdx.x] + f + s + shape.z;
}

int main() {
    int out[24][4], (*d_out)[4];
    Three three = {{1, 2, 3}};
    cudaMalloc(&d_out, sizeof out);
    probe<<<{2, 1, 2}, {3, 2}>>>(5, 1, 'A' + 256, 3e12, three, 2.5, -1, d_out, 9);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 24; i += 5) printf("%d %d %d %d\n", out[i][0], out[i][1], out[i][2], out[i][3]);
    cudaFree(d_out);
}
