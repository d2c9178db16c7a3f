// Steps a 3D stencil between two buffers, indexed through pointers to arrays, with blocks of an odd shape.
#include <stdio.h>
#include <string.h>

#define NX 11
#define NY 7
#define NZ 6
typedef double Plane[NY][NX];

__global__ void relax(const double in[][NY][NX], Plane *out) {
    for (int z = blockIdx.z * blockDim.z + threadIdx.z; z < NZ; z += gridDim.z * blockDim.z) {
        int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x >= NX || y >= NY) continue;
        bool edge = !x || !y || !z || x == NX - 1 || y == NY - 1 || z == NZ - 1;
        out[z][y][x] = edge ? in[z][y][x]
                            : (in[z - 1][y][x] + in[z + 1][y][x] + in[z][y - 1][x] + in[z][y + 1][x] + in[z][y][x - 1] + in[z][y][x + 1]) / 6;
    }
}

int main() {
    double cells[NZ][NY][NX], (*buffers[2])[NY][NX];
    memset(cells, 0, sizeof cells);
    for (int y = 0; y < NY; y++)
        for (int x = 0; x < NX; x++) cells[0][y][x] = 100 + x - y;
    for (int i = 0; i < 2; i++) cudaMalloc(buffers + i, sizeof cells);
    cudaMemcpy(buffers[0], cells, sizeof cells, cudaMemcpyHostToDevice);
    for (int step = 0; step < 20; step++) relax<<<dim3(3, 3, 1), dim3(5, 3, 3)>>>(buffers[step & 1], buffers[~step & 1]);
    cudaMemcpy(cells, *buffers, sizeof cells, cudaMemcpyDeviceToHost);
    for (int z = 0; z < NZ; z++) printf("%.14f %.14f\n", cells[z][3][5], cells[z][1][9]);
    cudaFree(buffers[0]);
    cudaFree(buffers[1]);
}
