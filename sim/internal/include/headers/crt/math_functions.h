// The maths that CUDA adds to C's, for host and device alike.
#pragma once
#include <cmath>

__host__ __device__ double rsqrt(double), rcbrt(double), exp10(double), sinpi(double), cospi(double),
    normcdf(double), erfinv(double);
__host__ __device__ float rsqrt(float), rcbrt(float), exp10(float), sinpi(float), cospi(float),
    normcdf(float), erfinv(float);
__host__ __device__ float rsqrtf(float), rcbrtf(float), exp10f(float), sinpif(float), cospif(float),
    normcdff(float), erfinvf(float);
__host__ __device__ inline void sincospi(double x, double *s, double *c) { *s = sinpi(x), *c = cospi(x); }
__host__ __device__ inline void sincospif(float x, float *s, float *c) { *s = sinpi(x), *c = cospi(x); }

// Where signed meets unsigned, both count as unsigned.
#define __EXTREME_OF(f, T) \
    __host__ __device__ T f(T, T); \
    __host__ __device__ unsigned T f(unsigned T, unsigned T), f(T, unsigned T), f(unsigned T, T);
#define __EXTREME(f) \
    __EXTREME_OF(f, int) __EXTREME_OF(f, long) __EXTREME_OF(f, long long) \
    __host__ __device__ unsigned u##f(unsigned, unsigned); \
    __host__ __device__ long long ll##f(long long, long long); \
    __host__ __device__ unsigned long long ull##f(unsigned long long, unsigned long long); \
    __host__ __device__ float f(float, float); \
    __host__ __device__ double f(double, double); \
    __host__ __device__ inline double f(float a, double b) { return f((double)a, b); } \
    __host__ __device__ inline double f(double a, float b) { return f(a, (double)b); }

__EXTREME(min)
__EXTREME(max)
