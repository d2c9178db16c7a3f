// Calls the usual maths functions in both precisions on both sides.
#include <math.h>
#include <stdio.h>

__host__ __device__ void show(float x) {
    double d = x;
    printf("%.5f %.5f %.4f %.4f %.5f %.5f %.5f %.5f %.5f\n", sinf(x), cosf(x), tanf(x), expf(x), logf(fabsf(x)), sqrtf(x * x + 1),
           powf(1.5f, x), tanhf(x), atan2f(x, -2));
    printf("%.11f %.11f %.11f %.11f %.11f %.11f %.11f %.11f\n", sin(d * M_PI / 7), exp(d), log10(d * d), log2(fabs(d)), cbrt(d), hypot(d, 3.0),
           acos(d / 4), erf(d));
    int exponent;
    float whole, fraction = modff(x, &whole), mantissa = frexpf(x, &exponent);
    printf("%g %g %g %g %g %ld %g %g %g %g %g %d %g\n", floorf(x), ceilf(x), roundf(x), truncf(x), rintf(x), lround(d), fmodf(x, 0.75f),
           copysignf(2, x), whole, fraction, mantissa, exponent, ldexp(d, 5));
}

__global__ void onDevice(const float *in) {
    float x = in[threadIdx.x], s, c;
    show(x);
    sincosf(x, &s, &c);
    printf("%.4f %.4f %.3f %.3f %.3f %g %d\n", s + c, rsqrtf(x * x), __expf(x), __sinf(x), __fdividef(1, x), __saturatef(x), __float2int_rn(x));
}

int main() {
    float in[] = {-2.5f, 0.375f, 3.5f}, *d_in;
    cudaMalloc(&d_in, sizeof in);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    for (int i = 0; i < 3; i++) show(in[i]);
    onDevice<<<1, 3>>>(d_in);
    cudaDeviceSynchronize();
    printf("%.15f %.15f %.15f %g\n", M_E, M_SQRT2, M_PI_2, HUGE_VAL);
    cudaFree(d_in);
}
