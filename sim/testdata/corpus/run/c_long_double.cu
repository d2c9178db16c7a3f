// Computes in the host's 80-bit long double.
#include <float.h>
#include <stdio.h>

int main(void) {
    long double sum = 0, third = 1.0L / 3;
    for (int i = 1; i <= 100; i++) sum += 1.0L / i;
    unsigned long long all = ~0ULL;
    long double exact = all;
    printf("%zu %zu %d\n", sizeof(long double), alignof(long double), LDBL_MANT_DIG);
    printf("%.18Lf %.20Lf %.0Lf %d\n", sum, third, exact, third == 1.0 / 3);
}
