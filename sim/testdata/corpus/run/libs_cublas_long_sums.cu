// Shows that a long product of 16-bit floats is summed in float when the compute type says so, whatever the type of its result.
#include <cstdio>
#include <cublasLt.h>
#include <cublas_v2.h>

// Each row of A is 2048 and then many times 1/32. A sum that is kept in 16 bits never leaves 2048.
const int M = 16, N = 16, K = 513;
const cublasOperation_t PLAIN = CUBLAS_OP_N;
const float one = 1, zero = 0;

template <class In, class Out> void multiply(cublasHandle_t h, const char *name, cudaDataType in, cudaDataType out)
{
    In *a, *b;
    Out *c;
    void **lists;
    cudaMallocManaged(&a, M * K * sizeof(In)), cudaMallocManaged(&b, K * N * sizeof(In)), cudaMallocManaged(&c, M * N * sizeof(Out));
    cudaMallocManaged(&lists, 3 * sizeof(void *));
    for (int i = 0; i < M * K; i++) a[i] = i < M ? 2048.0f : 0.03125f, b[i] = 1.0f;
    lists[0] = a, lists[1] = b, lists[2] = c;
    auto show = [&](const char *function, int status) {
        cudaDeviceSynchronize();
        printf("%s, %s %d: %g %g\n", name, function, status, (float)c[0], (float)c[M * N - 1]);
        c[0] = c[M * N - 1] = 0.0f;
    };
    show("GemmEx", cublasGemmEx(h, PLAIN, PLAIN, M, N, K, &one, a, in, M, b, in, K, &zero, c, out, M, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    show("SgemmEx", cublasSgemmEx(h, PLAIN, PLAIN, M, N, K, &one, a, in, M, b, in, K, &zero, c, out, M));
    show("batched", cublasGemmBatchedEx(h, PLAIN, PLAIN, M, N, K, &one, lists, in, M, lists + 1, in, K, &zero, lists + 2, out, M, 1,
                                        CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    show("strided", cublasGemmStridedBatchedEx(h, PLAIN, PLAIN, M, N, K, &one, a, in, M, 0, b, in, K, 0, &zero, c, out, M, M * N, 1,
                                               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));

    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t A, B, C;
    cublasLtCreate(&lt), cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&A, in, M, K, M), cublasLtMatrixLayoutCreate(&B, in, K, N, K), cublasLtMatrixLayoutCreate(&C, out, M, N, M);
    show("cuBLASLt", cublasLtMatmul(lt, product, &one, a, A, b, B, &zero, c, C, c, C, NULL, NULL, 0, 0));
    cudaFree(a), cudaFree(b), cudaFree(c), cudaFree(lists);
}

int main()
{
    cublasHandle_t h;
    cublasCreate(&h);
    multiply<__half, __half>(h, "half", CUDA_R_16F, CUDA_R_16F);
    multiply<__half, float>(h, "half to float", CUDA_R_16F, CUDA_R_32F);
    multiply<__nv_bfloat16, __nv_bfloat16>(h, "bfloat16", CUDA_R_16BF, CUDA_R_16BF);
    cublasDestroy(h);
}
