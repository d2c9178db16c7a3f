// Shows that a float sum of very many terms does not drift, and that a sum of integers wraps round.
#include <cstdio>
#include <cublas_v2.h>
#include <initializer_list>

const int K = 1 << 18;
const cublasOperation_t PLAIN = CUBLAS_OP_N, TURNED = CUBLAS_OP_T;

int main()
{
    cublasHandle_t h;
    cublasCreate(&h);
    float *tenths, *sums, one = 1, zero = 0;
    cudaMallocManaged(&tenths, 4 * K * sizeof(float)), cudaMallocManaged(&sums, 16 * sizeof(float));
    for (int i = 0; i < 4 * K; i++) tenths[i] = 0.1f;
    auto show = [&](const char *name, int status) {
        cudaDeviceSynchronize();
        printf("%s %d: %.0f %.0f\n", name, status, sums[0], sums[3]);
    };
    show("down columns", cublasSgemv(h, TURNED, K, 4, &one, tenths, K, tenths, 1, &zero, sums, 1));
    show("along rows", cublasSgemv(h, PLAIN, 4, K, &one, tenths, 4, tenths, 1, &one, sums, 1));
    show("product", cublasSgemm(h, PLAIN, PLAIN, 4, 4, K - 100, &one, tenths, 4, tenths, K, &zero, sums, 4));

    signed char *bytes;
    int *whole, none = 0;
    cudaMallocManaged(&bytes, 4 * 4096), cudaMallocManaged(&whole, 16 * sizeof(int));
    for (int i = 0; i < 4 * 4096; i++) bytes[i] = 100 + i % 27;
    for (int factor : {1, 1000, -77}) {
        int status = cublasGemmEx(h, TURNED, PLAIN, 4, 4, 4096, &factor, bytes, CUDA_R_8I, 4096, bytes, CUDA_R_8I, 4096, &none, whole, CUDA_R_32I, 4,
                                  CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT);
        cudaDeviceSynchronize();
        printf("integers %d: %d %d\n", status, whole[0], whole[14]);
    }
    cublasDestroy(h);
    cudaFree(tenths), cudaFree(sums), cudaFree(bytes), cudaFree(whole);
}
