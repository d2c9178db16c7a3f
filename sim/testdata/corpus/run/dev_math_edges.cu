// Shows maths functions and conversions on the device at infinities, NaNs and the ends of their ranges.
#include <cstdio>

__global__ void edges(float zero, float one, double wide)
{
    float nan = zero / zero, inf = one / zero;
    double wideNan = wide / wide;
    printf("%f %f %f %f %f\n", sqrtf(-one), logf(-one), acosf(2 * one), powf(-one, one / 2), sinf(inf));
    printf("%f %f %f %f %f\n", sqrt(wide - 1), log(wide - 1), acos(wide + 2), pow(wide - 1, 0.5), sin(1 / wide));
    printf("%f %f %f %f\n", fminf(nan, one), fmaxf(one, nan), fminf(zero, -zero), fmaxf(-zero, zero));
    printf("%f %f %f %f\n", __powf(-2 * one, 2 * one), __logf(zero), __fdividef(one, 2e38f * one), __saturatef(nan));
    printf("%d %u %lld %llu\n", __float2int_rn(nan), __float2uint_rn(nan), __float2ll_rn(nan), __float2ull_rn(nan));
    printf("%d %u %lld %llu\n", __double2int_rn(wideNan), __double2uint_rn(wideNan), __double2ll_rn(wideNan), __double2ull_rn(wideNan));
    printf("%d %u %ld %lld\n", __float2int_rz(inf), __float2uint_rz(-one), lrintf(inf), llroundf(-inf));
    printf("%f %f %f %f\n", rsqrtf(zero), erfinvf(one), tgammaf(-one), fmodf(one, zero));
    printf("%d %d %d\n", __clz((int)zero), __ffs((int)zero), __clzll((long long)zero));
    printf("%x %x\n", __byte_perm(0x33221180 * (int)one, 0x77665544, 0x8f10), __float_as_uint(__fadd_rd(one, -one)));
}

int main()
{
    edges<<<1, 1>>>(0, 1, 0);
    cudaDeviceSynchronize();
    return 0;
}
