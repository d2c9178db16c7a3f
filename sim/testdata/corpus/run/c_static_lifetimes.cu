// Initialises statics once, on first use, and runs exit handlers after main.
#include <stdio.h>
#include <stdlib.h>

static int announce(const char *what, int value) {
    printf("computing %s\n", what);
    return value;
}

int early = announce("early", 1), later = announce("later", early + 1);

static int counter(int start) {
    static int next = announce("next", start);
    { static int next = 50; next++; }
    return next++;
}

static const char *label(int n) {
    static char text[16];
    snprintf(text, sizeof text, "#%03d", n);
    return text;
}

static unsigned long long fibonacci(int n) {
    static unsigned long long known[91] = {0, 1};
    return n < 2 || known[n] ? known[n] : (known[n] = fibonacci(n - 1) + fibonacci(n - 2));
}

template <typename T> __device__ int ticket() {
    static int issued = 10 * sizeof(T);
    static const char steps[] = {1, 2, 4};
    return issued += steps[issued % 3];
}

__global__ void draw() {
    int a = ticket<char>(), b = ticket<double>();
    printf("tickets %d %d\n", a, b);
}

static void goodbye(void) { printf("goodbye %d\n", counter(0)); }
static void leave(int code) { exit(code); }

int main(void) {
    atexit(goodbye);
    puts("main");
    for (register int i = 0; i < 3; i++) puts(label(counter(7 + i)));
    for (int i = 0; i < 3; i++) draw<<<1, 1>>>();
    cudaDeviceSynchronize();
    int early = 30;
    printf("%llu %d %d\n", fibonacci(90), early, ::early + later);
    leave(3);  // EXIT: 3
    puts("unreachable");
}
