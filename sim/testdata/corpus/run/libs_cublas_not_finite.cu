// Shows what cuBLAS makes of infinities and NaNs, and which operands a factor of zero leaves unread.
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <initializer_list>

const int N = 4;
float *x, *y, *z;

void fill(float first, float second)
{
    for (int i = 0; i < N * N; i++) x[i] = i + 1, y[i] = 2 - i, z[i] = 1;
    x[1] = first, x[2] = second;
}

void show(const char *name, const float *v, int n = N)
{
    cudaDeviceSynchronize();
    printf("%s:", name);
    for (int i = 0; i < n; i++) printf(" %g", v[i] == 0 ? 0 : v[i]);
    printf("\n");
}

int main()
{
    cublasHandle_t h;
    cublasCreate(&h);
    for (float **p : {&x, &y, &z}) cudaMallocManaged(p, N * N * sizeof(float));
    const float zero = 0, one = 1, two = 2;
    const cublasOperation_t PLAIN = CUBLAS_OP_N;
    float result;
    int at;
    for (float odd : {INFINITY, NAN}) {
        fill(odd, -9), cublasSscal(h, N, &two, x, 1), show("scal", x);
        fill(odd, -9), cublasSscal(h, N, &zero, x, 1), show("scal by zero", x);
        fill(odd, -9), cublasSaxpy(h, N, &two, x, 1, y, 1), show("axpy", y);
        fill(odd, -9), cublasSaxpy(h, N, &zero, x, 1, y, 1), show("axpy by zero", y);
        fill(odd, -9), cublasSdot(h, N, x, 1, y, 1, &result), show("dot", &result, 1);
        fill(odd, -9), cublasSnrm2(h, N, x, 1, &result), show("nrm2", &result, 1);
        fill(odd, -9), cublasSasum(h, N, x, 1, &result), show("asum", &result, 1);
        fill(odd, -9), cublasSrot(h, N, x, 1, y, 1, &one, &two), show("rot", x), show("   ", y);
        fill(odd, -9), cublasIsamax(h, N, x, 1, &at), printf("amax: %d\n", at);
        fill(odd, -9), cublasIsamin(h, N, x, 1, &at), printf("amin: %d\n", at);
        fill(odd, -9), cublasIsamax(h, N, x + 1, 1, &at), printf("amax from it: %d\n", at);
        fill(odd, -9), cublasIsamin(h, N, x + 1, 1, &at), printf("amin from it: %d\n", at);
        fill(odd, -9), cublasSgemm(h, PLAIN, PLAIN, N, N, N, &one, x, N, z, N, &zero, y, N), show("gemm", y);
        fill(odd, -9), z[0] = 0, cublasSgemm(h, PLAIN, PLAIN, N, N, N, &one, x, N, z, N, &zero, y, N), show("gemm, times a zero", y);
        fill(odd, -9), z[1] = 0, cublasSgemm(h, PLAIN, PLAIN, N, 1, N, &one, z, N, x + 1, N, &zero, y, N), show("gemm, a zero times it", y);
        fill(odd, -9), cublasSgemm(h, PLAIN, PLAIN, N, N, N, &one, y, N, z, N, &zero, x, N), show("gemm over it", x);
        fill(odd, -9), cublasSgemm(h, PLAIN, PLAIN, N, N, N, &zero, x, N, z, N, &one, y, N), show("gemm by zero", y);
        fill(odd, -9), z[0] = 0, cublasSgemv(h, PLAIN, N, N, &one, x, N, z, 1, &zero, y, 1), show("gemv, times a zero", y);
        fill(odd, -9), cublasSgeam(h, PLAIN, PLAIN, N, N, &zero, x, N, &two, z, N, y, N), show("geam by zero", y);
    }
    fill(INFINITY, -INFINITY), cublasSgemv(h, CUBLAS_OP_T, N, 1, &one, x, N, z, 1, &zero, y, 1), show("a new NaN", y, 1);
    fill(-NAN, 0), cublasSscal(h, N, &two, x, 1), show("a negative one, scaled", x);
    fill(-NAN, 0), cublasScopy(h, N, x, 1, y, 1), show("copied", y);
    fill(-NAN, 0), cublasSswap(h, N, x, 1, y, 1), show("swapped", y);
    cublasDestroy(h);
    cudaFree(x), cudaFree(y), cudaFree(z);
}
