// Formats with every flag, width, precision and length of the host's printf.
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

int main(void) {
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%8.3d] [%.0d] [%+05i] [%-+6d]\n", 42, 42, -42, 42, 42, 7, -7, 0, 3, 9);
    printf("[%u] [%o] [%#o] [%x] [%#X] [%#010x] [%#x] [%hhd] [%hu] [%hhx]\n", -1, 8, 8, 255, 255, 255, 0, 200, -1, 0x1234);
    printf("[%ld] [%llu] [%zu] [%zd] [%td] [%jd] [%lx]\n", -1L << 40, ~0ULL, sizeof(int), (ptrdiff_t)-2, (ptrdiff_t)-3, (intmax_t)4, -1L);
    printf("[%f] [%.0f] [%.0f] [%#.0f] [%.2f] [%010.3f] [%-9.1f] [%+lf] [%.20f]\n", 1.5, 0.5, 1.5, 2.0, 2.675, -3.14159, 0.25, 1e-7, 0.1);
    printf("[%e] [%.0e] [%E] [%12.2e] [%e] [%f]\n", 12345.678, 25.0, 1e-300, -0.0, 0.0, 1e22);
    printf("[%g] [%g] [%g] [%g] [%#g] [%.3g] [%.0g] [%G] [%g]\n", 100000.0, 1000000.0, 0.0001, 0.00001234, 1.0, 999.9, 15.0, 1e-10, 999999.5);
    printf("[%a] [%.2a] [%A] [%a]\n", 1.0, 3.14159, -0.375, 0.0);
    printf("[%f] [%F] [%06f] [%+e] [%5g]\n", INFINITY, -INFINITY, INFINITY, NAN, NAN);
    printf("[%c] [%3c] [%-3c] [%s] [%8s] [%-8s] [%.2s] [%%] [%p]\n", 'a', 'b', 'c' + 256, "", "right", "left", "cut", (void *)0);
    printf("[%*d] [%*d] [%.*f] [%*.*s] [%.*f]\n", 4, 1, -4, 2, 3, 1.0, 5, 2, "abc", -1, 1.0);
    char text[8];
    int wanted = snprintf(text, sizeof text, "%s-%d", "block", 1234), written = printf("%s ", text);
    printf("%d %d %d\n", wanted, written, snprintf(NULL, 0, "%f", 1e10));
    int length = sprintf(text, "%02x", 10);
    sprintf(text + length, ":%c", 'z');
    fprintf(stdout, "%s ", text);
    fputs("fputs ", stdout);
    fputc('c', stdout);
    putc(' ', stdout);
    fwrite("written\n...", 1, 8, stdout);
    fprintf(stderr, "not part of the output\n");
    return fflush(stdout);
}
