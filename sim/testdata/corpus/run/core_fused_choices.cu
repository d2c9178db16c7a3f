// Shows which product the device fuses when an expression has constants, casts, shared terms or several products.
#include <stdio.h>

#define FORM(name, expression) \
    __device__ __noinline__ float name(float a, float b, float c, float d, int i) { return expression; }
FORM(difference, a * b - c * d)
FORM(squares, a * a + b * b + c * c)
FORM(accumulated, d += a * b + c * c)
FORM(triple, a * b * c + d)
FORM(scaledIndex, a + i * b)
FORM(constants, 0.3f * a + 0.7f * b)
FORM(inDouble, 0.3 * a + 0.7 * b - c)
FORM(halved, a / 2 + b * c)
FORM(grouped, a * b + (c * d + a))
FORM(lerp, a + (b - a) * c)
FORM(bothSides, (a * b + c * d) - (a * c + b * d))
FORM(negated, -a * b + c * d)
FORM(doubled, 2 * a + b * c)
FORM(taken, d -= a * b - c)

__global__ void hashes(float (*out)[14]) {
    int i = threadIdx.x + 3;
    float a = i / 7.0f, b = 11.0f / i, c = (i - 20) / 13.0f, d = 3.0f / (i + 5), *o = out[threadIdx.x];
#define AT(name) *o++ = name(a, b, c, d, i);
    AT(difference) AT(squares) AT(accumulated) AT(triple) AT(scaledIndex) AT(constants) AT(inDouble)
    AT(halved) AT(grouped) AT(lerp) AT(bothSides) AT(negated) AT(doubled) AT(taken)
}

int main() {
    unsigned bits[64][14];
    float (*d_out)[14];
    cudaMalloc(&d_out, sizeof bits);
    hashes<<<1, 64>>>(d_out);
    cudaMemcpy(bits, d_out, sizeof bits, cudaMemcpyDeviceToHost);
    for (int form = 0; form < 14; form++) {
        unsigned hash = 0;
        for (int t = 0; t < 64; t++) hash = hash * 31 + bits[t][form];
        printf("form %2d: %08x\n", form, hash);
    }
    cudaFree(d_out);
}
