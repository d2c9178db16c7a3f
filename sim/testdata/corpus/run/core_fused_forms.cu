// Shows which sums of products the device rounds once.
#include <stdio.h>

#define FORM(name, expression) \
    __device__ __noinline__ float name(float a, float b, float c, float d) { return expression; }
FORM(productPlus, a * b + c)
FORM(plusProduct, c + a * b)
FORM(minusProduct, -c - a * b)
FORM(negatedProduct, -(a * b) - c)
FORM(twoProducts, a * b + c * d)
FORM(twoProductsApart, a * b - -c * d)
FORM(threeProducts, a * b + c * d + b * d * 1e-8f)
FORM(compound, c += a * b)
FORM(widened, a * b + (double)c)
FORM(horner, (a * b + c) * a + c * 1e-7f)
FORM(quotient, a * b / d + c)

__global__ void run(const float *in) {
    in += 4 * threadIdx.x;
#define AT(name) name(in[0], in[1], in[2], in[3])
    printf("%g %g %g %g | %g %g %g | %g %g %g %g\n", AT(productPlus), AT(plusProduct), AT(minusProduct), AT(negatedProduct), AT(twoProducts),
           AT(twoProductsApart), AT(threeProducts), AT(compound), AT(widened), AT(horner), AT(quotient));
}

int main() {
    float in[] = {1.1f, 1.3f, -1.43f, 1.0000001f, 0.7f, 3.3f, -2.3100002f, 0.9999999f}, *d_in;
    cudaMalloc(&d_in, sizeof in);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    run<<<1, 2>>>(d_in);
    cudaDeviceSynchronize();
    cudaFree(d_in);
}
