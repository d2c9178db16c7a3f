// Shows the statuses that cuBLASXt and cuRAND give where their manuals promise an error but name no code.
#include <cstdio>
#include <cublasXt.h>
#include <initializer_list>
#include <curand.h>

int main()
{
    cublasXtHandle_t xt;
    int devices[] = {0};
    float a[16] = {}, b[16] = {}, c[16] = {}, one = 1;
    cublasXtCreate(&xt);
    cublasXtDeviceSelect(xt, 1, devices);
    printf("a short column of A %d\n", cublasXtSgemm(xt, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a, 2, b, 4, &one, c, 4));
    printf("a short column of C %d\n", cublasXtSgemm(xt, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a, 4, b, 4, &one, c, 2));
    printf("no such operation %d\n", cublasXtSgemm(xt, (cublasOperation_t)7, CUBLAS_OP_N, 4, 4, 4, &one, a, 4, b, 4, &one, c, 4));
    cublasXtDestroy(xt);

    for (curandRngType_t kind : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
                                 CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
        curandGenerator_t generator;
        curandCreateGeneratorHost(&generator, kind);
        printf("generator %d on the host: dynamic %d", kind, curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC));
        printf(", best %d\n", curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_BEST));
        curandDestroyGenerator(generator);
    }
}
