// Chooses among overloaded functions and kernels by promotion, conversion, constness and default arguments.
#include <math.h>
#include <stdio.h>

#define BOTH __host__ __device__
struct Meters { float value; BOTH Meters(float v) : value(v) {} };

BOTH char which(int) { return 'i'; }
BOTH char which(unsigned) { return 'u'; }
BOTH char which(long) { return 'l'; }
BOTH char which(double) { return 'd'; }
BOTH char which(const void *) { return 'v'; }
BOTH char which(const char *) { return 's'; }
BOTH char which(int *) { return 'p'; }
BOTH char which(bool) { return 'b'; }
BOTH char access(int &) { return 'w'; }
BOTH char access(const int &) { return 'r'; }
template <typename T> BOTH char generic(T) { return 'T'; }
template <typename T> BOTH char generic(T *) { return 'P'; }
BOTH char generic(int) { return 'I'; }
BOTH float length(Meters m, float scale = 2, int extra = sizeof(short));
BOTH float length(Meters m, float scale, int extra) { return m.value * scale + extra; }

BOTH void show(int n) {
    const int fixed = n;
    short s = n;
    float f = n;
    printf("%c%c%c%c%c%c%c%c%c%c%c ", which(s), which('c'), which(f), which(n + 1u), which(n + 1L), which(n > 0), which(&n), which(&fixed),
           which("x"), which(&f), which(true + true));
    printf("%c%c%c%c %c%c%c%c ", access(n), access(fixed), access(n + 1), access(s), generic(n), generic(s), generic(&n), generic<>(n));
    printf("%g %g %g ", length(n), length(1.5, 4), length({f}, 1, 0));
    printf("%d %d %d %g %g\n", (int)sizeof(sqrt(f)), (int)sizeof(sqrt(2.0)), (int)sizeof(abs(s)), abs(-2.5), pow(f, 2));
}

__global__ void run(int n) { show(n); }
__global__ void run(float x, int times = 3) { printf("%g %d %u %g %g\n", x * times, min(times, -1), max(threadIdx.x, 5), min(x, 2.0), max(x, 1.0f)); }

int main() {
    show(3);
    run<<<1, 1>>>('\4');
    run<<<1, 1>>>(0.5f);
    run<<<1, 1>>>(7, 2.9);
    cudaDeviceSynchronize();
    printf("%d %g\n", min(3, 4), max(1.5f, 2.5f));
}
