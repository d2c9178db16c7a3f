// The intrinsics of device code.
#pragma once
#include <stddef.h>

__device__ void __syncthreads(), __syncwarp(unsigned mask = 0xffffffff);
__device__ int __syncthreads_count(int predicate), __syncthreads_and(int predicate), __syncthreads_or(int predicate);
__device__ void __threadfence(), __threadfence_block(), __threadfence_system();

__device__ unsigned __activemask(), __ballot_sync(unsigned mask, int predicate);
__device__ int __any_sync(unsigned mask, int predicate), __all_sync(unsigned mask, int predicate);

#define __SHUFFLES(T) \
    __device__ T __shfl_sync(unsigned mask, T var, int srcLane, int width = 32), \
        __shfl_up_sync(unsigned mask, T var, unsigned delta, int width = 32), \
        __shfl_down_sync(unsigned mask, T var, unsigned delta, int width = 32), \
        __shfl_xor_sync(unsigned mask, T var, int laneMask, int width = 32); \
    __device__ unsigned __match_any_sync(unsigned mask, T value);
__SHUFFLES(int) __SHUFFLES(unsigned) __SHUFFLES(long) __SHUFFLES(unsigned long)
__SHUFFLES(long long) __SHUFFLES(unsigned long long) __SHUFFLES(float) __SHUFFLES(double)

__device__ long long clock64();
__device__ void __nanosleep(unsigned nanoseconds), __trap();

// Hints about caches change nothing that a program can see.
template <class T> __device__ T __ldg(const T *address) { return *address; }
template <class T> __device__ T __ldca(const T *address) { return *address; }
template <class T> __device__ T __ldcg(const T *address) { return *address; }
template <class T> __device__ T __ldcs(const T *address) { return *address; }

// Bits.
__device__ int __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long), __ffs(int),
    __ffsll(long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int),
    __dp4a(int, int, int);
__device__ unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __dp4a(unsigned, unsigned, unsigned),
    __funnelshift_l(unsigned, unsigned, unsigned), __funnelshift_lc(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);

// The same bits as another type.
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double);
__device__ float __int_as_float(int), __uint_as_float(unsigned);
__device__ double __longlong_as_double(long long), __hiloint2double(int high, int low);

// Fast maths.
__device__ float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float), __sinf(float),
    __cosf(float), __tanf(float), __tanhf(float), __powf(float, float), __fdividef(float, float),
    fdividef(float, float), __saturatef(float), __frsqrt_rn(float);
__device__ inline void __sincosf(float x, float *s, float *c) { *s = __sinf(x), *c = __cosf(x); }

// Rounded to nearest, toward zero, up and down.
#define __ROUNDED(f, ...) f##_rn(__VA_ARGS__), f##_rz(__VA_ARGS__), f##_ru(__VA_ARGS__), f##_rd(__VA_ARGS__)
__device__ float __ROUNDED(__fadd, float, float), __ROUNDED(__fsub, float, float), __ROUNDED(__fmul, float, float),
    __ROUNDED(__fdiv, float, float), __ROUNDED(__fmaf, float, float, float), __ROUNDED(__frcp, float),
    __ROUNDED(__fsqrt, float), __ROUNDED(__double2float, double), __ROUNDED(__int2float, int),
    __ROUNDED(__uint2float, unsigned), __ROUNDED(__ll2float, long long), __ROUNDED(__ull2float, size_t);
__device__ double __ROUNDED(__dadd, double, double), __ROUNDED(__dsub, double, double),
    __ROUNDED(__dmul, double, double), __ROUNDED(__ddiv, double, double), __ROUNDED(__fma, double, double, double),
    __ROUNDED(__drcp, double), __ROUNDED(__dsqrt, double), __ROUNDED(__ll2double, long long),
    __ROUNDED(__ull2double, size_t), __int2double_rn(int), __uint2double_rn(unsigned);
__device__ int __ROUNDED(__float2int, float), __ROUNDED(__double2int, double);
__device__ unsigned __ROUNDED(__float2uint, float), __ROUNDED(__double2uint, double);
__device__ long long __ROUNDED(__float2ll, float), __ROUNDED(__double2ll, double);
__device__ unsigned long long __ROUNDED(__float2ull, float), __ROUNDED(__double2ull, double);
