// Defines host functions that take any number of arguments.
#include <stdarg.h>
#include <stdio.h>

struct Pair { int a; double b; };

static long sum(int count, ...) {
    va_list args;
    va_start(args, count);
    long total = 0;
    while (count--) total += va_arg(args, int);
    va_end(args);
    return total;
}

static void walk(const char *kinds, va_list args) {
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': printf("[%d]", va_arg(args, int)); break;
        case 'l': printf("[%lld]", va_arg(args, long long)); break;
        case 'f': printf("[%.3f]", va_arg(args, double)); break;
        case 's': printf("[%s]", va_arg(args, const char *)); break;
        case 'p': {
            struct Pair p = va_arg(args, struct Pair);
            printf("[%d %g]", p.a, p.b);
        }
        }
    }
    putchar('\n');
}

static void twice(const char *kinds, ...) {
    va_list args, again;
    va_start(args, kinds);
    va_copy(again, args);
    walk(kinds, args);
    walk(kinds, again);
    va_end(again);
    va_end(args);
}

__attribute__((format(printf, 2, 3))) static int note(int level, const char *format, ...) {
    char line[24];
    va_list args;
    va_start(args, format);
    int wanted = vsnprintf(line, sizeof line, format, args);
    va_end(args);
    printf("%*s%s|", 2 * level, "", line);
    va_start(args, format);
    vprintf(format, args);
    va_end(args);
    return wanted;
}

int main(void) {
    char small = -3;
    struct Pair pair = {7, 0.25};
    printf("%ld %ld\n", sum(0), sum(10, 1, 2, 3, 4, 5, 6, 7, small, (short)9, true));
    twice("ifslpf", 'x', 1.5f, "text", 1LL << 40, pair, -2.0);
    printf(" -> %d\n", note(2, "%s has %d warps of %.1f threads", "a block", 8, 32.0));
}
