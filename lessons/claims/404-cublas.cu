// cuBLAS is several times as fast as a tiled kernel, and tensor cores many times faster still. A handle is slow to make.
#include "timing.h"
#include <cublas_v2.h>

namespace tiled {
#include "../course/209-tiled-matrix-product/solution.cu"
}
namespace tensor {
#include "../course/408-tensor-cores/solution.cu"
}

int main() {
    int n = 4096;
    float *a = numbers<float>(n * n), *b = numbers<float>(n * n), *c = numbers<float>(n * n), one = 1, zero = 0;
    half *halfA = numbers<half>(n * n), *halfB = numbers<half>(n * n);
    dim3 blocks(n / 16, n / 16);
    cublasHandle_t handle, another;
    once("the first handle", [&] { cublasCreate(&handle); });
    once("another", [&] { cublasCreate(&another); });
    timed("the tiled kernel", [&] { tiled::multiply<<<blocks, dim3(16, 16)>>>(a, b, c, n, n, n); });
    timed("cublasSgemm", [&] { cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n); });
    timed("the tensor core lesson's kernel", [&] { tensor::multiply<<<blocks, 32>>>(halfA, halfB, c, n, n); });
    timed("cublasGemmEx, from halves", [&] {
        cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, halfB, CUDA_R_16F, n, halfA, CUDA_R_16F, n,
                     &zero, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    });
}
