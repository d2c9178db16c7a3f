// Transposes a matrix that is no multiple of the tile, with each thread moving several cells.
#include <assert.h>
#include <stdio.h>

const int TILE = 32, ROWS = 8;

__global__ void transpose(float *out, const float *in, size_t width, size_t height) {
    __shared__ float tile[TILE][TILE + 1];
    size_t x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    assert(blockDim.y == ROWS);
    for (int j = 0; j < TILE; j += ROWS)
        if (x < width && y + j < height) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < height && y + j < width) out[(y + j) * height + x] = tile[threadIdx.x][threadIdx.y + j];
}

inline cudaError_t check(cudaError_t result) {
    assert(result == cudaSuccess && "a CUDA call failed");
    return result;
}

int main() {
    enum { W = 70, H = 45 };
    static float in[H][W], out[W][H];
    for (int i = 0; i < W * H; i++) in[i / W][i % W] = i * 0.5f;
    float *d_in = 0, *d_out = 0;
    check(cudaMalloc(&d_in, sizeof in));
    check(cudaMalloc(&d_out, sizeof out));
    check(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    transpose<<<dim3((W - 1) / TILE + 1, (H - 1) / TILE + 1), dim3(TILE, ROWS, 1)>>>(d_out, d_in, W, H);
    check(cudaMemcpy(&out[0][0], d_out, sizeof out, cudaMemcpyDeviceToHost));
    bool same = true;
    for (int y = 0; y < H; ++y)
        for (int x = 0; x < W; ++x) same &= in[y][x] == out[x][y];
    printf("%s; out[69][44] = %.1f\n", same ? "PASSED" : "FAILED", out[69][44]);
    cudaFree(d_in);
    cudaFree(d_out);
}
