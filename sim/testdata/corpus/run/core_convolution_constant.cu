// Blurs an image with a mask in constant memory and a shared tile with a halo.
#include <stdio.h>
#include <stdlib.h>

#define RADIUS 2
#define TILE 12
#define CHECK(call)                                                              \
    {                                                                            \
        const cudaError_t error = call;                                          \
        if (error != cudaSuccess) {                                              \
            printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(1);                                                             \
        }                                                                        \
    }

typedef unsigned char uchar;
struct Size { int width, height; };
__constant__ float mask[2 * RADIUS + 1][2 * RADIUS + 1];
__constant__ Size size;

__global__ void __launch_bounds__(256) blur(const uchar *in, uchar *out) {
    __shared__ float tile[TILE + 2 * RADIUS][TILE + 2 * RADIUS];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx - RADIUS, y = blockIdx.y * TILE + ty - RADIUS;
    tile[ty][tx] = in[min(max(y, 0), size.height - 1) * size.width + min(max(x, 0), size.width - 1)];
    __syncthreads();
    if (tx < RADIUS || ty < RADIUS || tx >= TILE + RADIUS || ty >= TILE + RADIUS || x >= size.width || y >= size.height) return;
    float sum = 0.0f;
    for (int i = -RADIUS; i <= RADIUS; i++)
        for (int j = -RADIUS; j <= RADIUS; j++) sum += mask[i + RADIUS][j + RADIUS] * tile[ty + i][tx + j];
    out[y * size.width + x] = (uchar)fminf(sum + 0.5f, 255.0f);
}

int main() {
    const Size s = {37, 21};
    const int n = s.width * s.height, line[] = {1, 4, 6, 4, 1};
    float weights[25];
    for (int i = 0; i < 25; i++) weights[i] = line[i / 5] * line[i % 5] / 250.0f;
    uchar *image = (uchar *)malloc(n), *d_in, *d_out;
    for (int i = 0; i < n; i++) image[i] = rand() & 0xFF;
    CHECK(cudaMalloc((void **)&d_in, n));
    CHECK(cudaMalloc((void **)&d_out, n));
    CHECK(cudaMemcpy(d_in, image, n, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbol(mask, weights, sizeof weights));
    CHECK(cudaMemcpyToSymbol(size, &s, sizeof s));
    blur<<<dim3(ceil(s.width / (float)TILE), ceil(s.height / (float)TILE)), dim3(16, 16)>>>(d_in, d_out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(image, d_out, n, cudaMemcpyDeviceToHost));
    unsigned long total = 0;
    for (int i = 0; i < n; i++) total += image[i] * (i + 1ul);
    printf("%d %d %d, total %lu\n", image[0], image[n / 2], image[n - 1], total);
    free(image);
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaDeviceReset());
}
