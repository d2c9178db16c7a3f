// Reads lines "name x y", in which x and y are the bits of doubles. For each it
// prints the bits of what glibc gives in double, in long double (as the sum of
// two doubles), and in float.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef union { unsigned long long bits; double value; } number;

static void *find(void *library, const char *name, const char *suffix) {
    char full[64];
    snprintf(full, sizeof full, "%s%s", name, suffix);
    return dlsym(library, full);
}

int main(void) {
    void *libm = dlopen("libm.so.6", RTLD_NOW);
    char name[32];
    number x, y;
    while (scanf("%31s %llx %llx", name, &x.bits, &y.bits) == 3) {
        // A function of one argument ignores the second.
        double (*full)(double, double) = find(libm, name, "");
        long double (*wide)(long double, long double) = find(libm, name, "l");
        float (*single)(float, float) = find(libm, name, "f");
        long double exact = wide(x.value, y.value);
        number d = {.value = full(x.value, y.value)}, hi = {.value = exact}, lo = {.value = exact - hi.value};
        number f = {.value = single(x.value, y.value)};
        printf("%llx %llx %llx %llx\n", d.bits, hi.bits, lo.bits, f.bits);
    }
    return 0;
}
