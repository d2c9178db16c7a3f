// Shows that a register of inline PTX ends with its braces, and that a number takes the type of its instruction.
#include <cstdio>

__global__ void show(unsigned short ones, double tiny)
{
    int outer, same;
    float half, kept, flushed;
    asm("{ .reg .s32 t; mov.s32 t, 1; { .reg .s32 t; mov.s32 t, 2; } mov.s32 %0, t; }" : "=r"(outer));
    asm("set.eq.s32.u16 %0, %1, -1;" : "=r"(same) : "h"(ones));
    asm("mov.f32 %0, 0d3FE0000000000000;" : "=f"(half));
    asm("cvt.rn.f32.f64 %0, %2; cvt.rn.ftz.f32.f64 %1, %2;" : "=f"(kept), "=f"(flushed) : "d"(tiny));
    printf("%d %d %g %d %d\n", outer, same, half, kept > 0, flushed > 0);
}

int main()
{
    show<<<1, 1>>>(0xffff, 1e-40);
    cudaDeviceSynchronize();
}
