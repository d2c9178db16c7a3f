#pragma once

#define __SCOPED(f, ...) f(__VA_ARGS__), f##_block(__VA_ARGS__), f##_system(__VA_ARGS__)
#define __ATOMIC(f, T) __device__ T __SCOPED(f, T *address, T value);
#define __INTEGER_ATOMIC(f) __ATOMIC(f, int) __ATOMIC(f, unsigned) __ATOMIC(f, unsigned long long)
#define __ATOMIC_CAS(T) __device__ T __SCOPED(atomicCAS, T *address, T compare, T value);

__INTEGER_ATOMIC(atomicAdd) __ATOMIC(atomicAdd, float) __ATOMIC(atomicAdd, double)
__ATOMIC(atomicSub, int) __ATOMIC(atomicSub, unsigned)
__INTEGER_ATOMIC(atomicExch) __ATOMIC(atomicExch, float)
__INTEGER_ATOMIC(atomicMin) __ATOMIC(atomicMin, long long)
__INTEGER_ATOMIC(atomicMax) __ATOMIC(atomicMax, long long)
__INTEGER_ATOMIC(atomicAnd) __ATOMIC(atomicAnd, long long)
__INTEGER_ATOMIC(atomicOr) __ATOMIC(atomicOr, long long)
__INTEGER_ATOMIC(atomicXor) __ATOMIC(atomicXor, long long)
__ATOMIC(atomicInc, unsigned) __ATOMIC(atomicDec, unsigned)
__ATOMIC_CAS(int) __ATOMIC_CAS(unsigned) __ATOMIC_CAS(unsigned long long) __ATOMIC_CAS(unsigned short)
