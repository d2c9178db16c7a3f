// Gives every form of literal its value and its type.
#include <stdio.h>

#define TYPE(T) __host__ __device__ const char *typeOf(T) { return #T; }
TYPE(bool) TYPE(char) TYPE(int) TYPE(unsigned) TYPE(long) TYPE(unsigned long) TYPE(long long)
TYPE(unsigned long long) TYPE(float) TYPE(double) TYPE(wchar_t) TYPE(char16_t) TYPE(char32_t) TYPE(const char *)
#define WHOLE(x) printf("%-24s %-18s %lld\n", #x, typeOf(x), (long long)(x))
#define REAL(x) printf("%-24s %-18s %.17g\n", #x, typeOf(x), (double)(x))

__host__ __device__ void show() {
    WHOLE(0); WHOLE(0755); WHOLE(0XdeadBEEF); WHOLE(0b1010'0101); WHOLE(1'000'000);
    WHOLE(2147483647); WHOLE(2147483648); WHOLE(-2147483648); WHOLE(0x80000000); WHOLE(-0x80000000);
    WHOLE(020000000000); WHOLE(0x100000000); WHOLE(0xFFFFFFFFFFFFFFFF); WHOLE(4294967296u);
    WHOLE(1u); WHOLE(1l); WHOLE(1Lu); WHOLE(1ll); WHOLE(1uLL); WHOLE(1LLU); WHOLE(true);
    WHOLE('a'); WHOLE('\0'); WHOLE('\377'); WHOLE('\x7f'); WHOLE('\a'); WHOLE('\?'); WHOLE('"'); WHOLE(+'a');
    WHOLE(L'w'); WHOLE(u'\u00e9'); WHOLE(U'\U0001F600'); WHOLE(u8'x');
    REAL(1.); REAL(.5f); REAL(1e3); REAL(1E-2F); REAL(0.1f); REAL(0x1.8p1); REAL(0x.1p-4f); REAL(09.5);
    REAL(1'0.2'5e+0'1); REAL(16777217.f); REAL(4.9406564584124654e-324); REAL(1.00000005960464477539062501f);
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
    puts(R"(raw \n "quoted")" " joined " R"x(with )" inside)x");
    puts("\x41" "B\1012 caf\u00e9 " u8"\u20ac" " line\
break");
    printf("%zu %zu %zu %zu %zu\n", sizeof "é", sizeof L"ab", sizeof u"a\U0001F600", sizeof U"a" "b", sizeof 'a');
    printf("%x %d %c %s\n", 'ab', L"wide"[2], 2["abc"], typeOf(nullptr));
    printf("%Lf %zu\n", 1.5L, sizeof 1.5L);
}
