// The functions that GCC and nvcc know without a header.
#pragma once

__host__ __device__ int __builtin_popcount(unsigned), __builtin_popcountll(unsigned long long),
    __builtin_clz(unsigned), __builtin_clzll(unsigned long long),
    __builtin_ctz(unsigned), __builtin_ctzll(unsigned long long), __builtin_ffs(int);
__host__ __device__ unsigned __builtin_bswap32(unsigned);
__host__ __device__ unsigned long __builtin_bswap64(unsigned long);
__host__ __device__ inline unsigned short __builtin_bswap16(unsigned short x) { return x << 8 | x >> 8; }
__host__ __device__ void __builtin_trap(), __builtin_unreachable();

typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;

#define __builtin_popcountl __builtin_popcountll
#define __builtin_clzl __builtin_clzll
#define __builtin_ctzl __builtin_ctzll
#define __builtin_expect(value, likely) ((long)(value))
#define __builtin_assume(condition) ((void)0)
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
