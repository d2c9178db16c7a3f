// Keeps float and double arithmetic apart, with signed zeros, denormals, infinities and unordered comparisons.
#include <math.h>
#include <stdio.h>

__host__ __device__ void show(float zero, float tenth) {
    float sum = zero, careful = zero, lost = zero;
    double wide = zero;
    for (int i = 0; i < 1000; i++) {
        sum += tenth;
        wide += tenth;
        float y = tenth - lost, next = careful + y;
        lost = (next - careful) - y;
        careful = next;
    }
    printf("%.9g %.17g %.9g\n", sum, wide, careful);
    printf("%.17g %.17g %.17g\n", tenth * 3, tenth * 3.0, tenth / 3);
    float infinity = 1 / zero, unordered = infinity - infinity, tiny = tenth * 1e-37f / 1000;
    printf("%g %g %g %g %g %g\n", -zero, zero - zero, 1 / -zero, infinity, tiny, tiny / 1e5f);
    printf("%d %d %d %d %d %d %d %d\n", unordered == unordered, unordered != unordered, unordered < 1, !(unordered >= 1), !unordered,
           -zero == zero, unordered ? 1 : 2, -zero ? 1 : 2);
    printf("%d %d %d %d %g %g\n", !!isnan(unordered), !!isinf(infinity), !!isfinite(tiny), !!signbit(-zero), fminf(unordered, 2), fmaxf(-infinity, tenth));
    long long big = 16777217;
    printf("%d %d %.1f\n", big == big + zero, big == (long long)(big + zero), 5 / 2 * (1 + zero));
}

// One rounding on the device and two on the host.
__host__ __device__ void products(float a, float b, double c) {
    printf("%g %g %g\n", a * a - b, 1 - c * 10, fmaf(a, a, -b));
}

__global__ void onDevice(float zero, float tenth, float a, float b, double c) {
    show(zero, tenth);
    products(a, b, c);
}

int main(void) {
    float a = 1.0001f, b = a * a;
    show(0, 0.1f);
    products(a, b, 0.1);
    onDevice<<<1, 1>>>(0, 0.1f, a, b, 0.1);
    cudaDeviceSynchronize();
}
