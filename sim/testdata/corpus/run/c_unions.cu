// Reads the same bytes through several members of a union, and keeps tagged values in one.
#include <stdint.h>
#include <stdio.h>

union Word {
    float real;
    uint32_t bits;
    uint8_t bytes[4];
    struct {
        uint16_t low, high;
    } halves;
    struct {
        unsigned fraction : 23, exponent : 8, sign : 1;
    };
};

typedef struct {
    enum { WHOLE, REAL, TEXT } tag;
    union {
        long long whole;
        double real;
        char text[12];
    };
} Value;

__host__ __device__ Word negated(Word w) {
    w.sign ^= 1;
    return w;
}

__global__ void dissect(Word *words, Value *values) {
    int t = threadIdx.x;
    Word w = negated(words[t]);
    w.exponent += t;
    words[t] = w;
    Value *v = &values[t];
    switch (t % 3) {
    case 0: v->tag = Value::WHOLE; v->whole = -1LL * w.bits * 1000; break;
    case 1: v->tag = Value::REAL; v->real = w.real / 4.0; break;
    default:
        v->tag = Value::TEXT;
        for (int i = 0; i < 4; i++) v->text[i] = 'a' + w.bytes[i] % 26;
        v->text[4] = 0;
    }
}

int main(void) {
    Word words[5] = {{1.0f}, {-0.15625f}, {3.14159f}, {1e-3f}, {65504.0f}}, *d_words;
    Value values[5], *d_values;
    cudaMalloc(&d_words, sizeof words);
    cudaMalloc(&d_values, sizeof values);
    cudaMemcpy(d_words, words, sizeof words, cudaMemcpyHostToDevice);
    dissect<<<1, 5>>>(d_words, d_values);
    cudaMemcpy(words, d_words, sizeof words, cudaMemcpyDeviceToHost);
    cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 5; i++) {
        printf("%12g %08x %04x:%04x s%u e%3u f%06x ", words[i].real, words[i].bits, words[i].halves.high,
               words[i].halves.low, words[i].sign, words[i].exponent, words[i].fraction);
        if (values[i].tag == Value::WHOLE) printf("%lld\n", values[i].whole);
        else if (values[i].tag == Value::REAL) printf("%f\n", values[i].real);
        else puts(values[i].text);
    }
    union {
        int number;
        char letters[sizeof(int)];
    };
    number = 0x00216948;
    printf("%s; sizes %zu %zu, alignment %zu\n", letters, sizeof(Word), sizeof(Value), alignof(Value));
    cudaFree(d_words);
    cudaFree(d_values);
}
