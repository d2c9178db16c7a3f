// Uses the types and limits of the freestanding headers on both sides.
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct Record {
    char tag;
    alignas(16) short code;
    struct { int x, y[3]; } inner;
};

#if INT_MAX < 2147483647 or UINT64_MAX != 18446744073709551615u or CHAR_BIT not_eq 8
#error too narrow
#endif

__host__ __device__ void show(int one) {
    printf("%d %d %d %d %d %d %d\n", CHAR_MIN, SCHAR_MAX, UCHAR_MAX, SHRT_MIN, USHRT_MAX, INT_MIN, INT_MAX);
    printf("%u %ld %lu %lld %llu\n", UINT_MAX, LONG_MIN, ULONG_MAX, LLONG_MAX, ULLONG_MAX);
    printf("%" PRId8 " %" PRIu16 " %" PRIx32 " %" PRId64 " %" PRIX64 "\n", (int8_t)INT8_MIN, (uint16_t)UINT16_MAX,
           UINT32_MAX, INT64_MIN + one, UINT64_C(0xABC) << 40);
    printf("%lu %ld %ld %lu\n", SIZE_MAX, PTRDIFF_MIN, INTMAX_MAX, UINTPTR_MAX);
    printf("%d %d %d %d %d %d\n", (int)sizeof(int_fast8_t), (int)sizeof(int_fast16_t), (int)sizeof(uint_least32_t),
           (int)sizeof(intptr_t), (int)sizeof(wchar_t), (int)alignof(max_align_t));
    printf("%g %g %g %g\n", FLT_MAX, FLT_MIN, FLT_EPSILON, FLT_TRUE_MIN);
    printf("%g %g %g\n", DBL_MAX, DBL_MIN, DBL_EPSILON);
    printf("%d %d %d %d %d %d %d\n", FLT_DIG, DBL_DIG, FLT_MANT_DIG, DBL_MANT_DIG, FLT_RADIX, FLT_MAX_EXP, DBL_MIN_10_EXP);
    printf("%d %d %d\n", (int)offsetof(Record, code), (int)offsetof(struct Record, inner.y[2]), (int)sizeof(Record));
    printf("%d %d %d\n", one + FLT_EPSILON > one, one + FLT_EPSILON / 2 > one, (one and not false) bitor 4 xor compl one);
}

__global__ void onDevice(int one) { show(one); }

int main(void) {
    static_assert(offsetof(Record, code) == 16, "alignas moves the member");
    show(1);
    onDevice<<<1, 1>>>(1);
    cudaDeviceSynchronize();
}
