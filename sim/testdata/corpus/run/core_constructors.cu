// Builds small value types with constructors, member functions and operators, as a first Julia set does.
#include <stdio.h>

struct Complex {
    float re, im;
    __host__ __device__ Complex(float a = 0, float b = 0) : re(a), im(b) {}
    __device__ float norm(void) const { return re * re + im * im; }
    __device__ Complex operator*(const Complex &o) { return Complex(re * o.re - im * o.im, im * o.re + re * o.im); }
    __device__ Complex operator+(const Complex &o) { return Complex(re + o.re, im + o.im); }
};

struct View {
    Complex centre;
    int width, height = 9;
    float step;
    __host__ __device__ explicit View(int w) : View(w, Complex()) {}
    __host__ __device__ View(int w, Complex c) : centre(c), width(w) { this->step = 4.0f / width; }
    __device__ Complex at(int x, int y) const;
};

__device__ Complex View::at(int x, int y) const { return {centre.re + (x - width / 2) * step, centre.im + (y - height / 2) * 2 * step}; }

__global__ void draw(char *pixels, View view) {
    Complex orbit[2] = {view.at(threadIdx.x, blockIdx.x)}, c(-0.75f, 0.125f);
    int n = 0;
    for (; n < 6 && orbit[n & 1].norm() < 4; n++) orbit[~n & 1] = orbit[n & 1] * orbit[n & 1] + c + 0;
    pixels[blockIdx.x * blockDim.x + threadIdx.x] = " .:-=+#"[n];
}

int main() {
    View view(32);
    char pixels[9][32], *d_pixels;
    cudaMalloc(&d_pixels, sizeof pixels);
    dim3 grid = view.height, block{32}, unset, shapes[2] = {{2, 3}, dim3(4, 5, 6)};
    draw<<<grid, block>>>(d_pixels, view);
    cudaMemcpy(pixels, d_pixels, sizeof pixels, cudaMemcpyDeviceToHost);
    for (int y = 0; y < view.height; y++) printf("|%.32s|\n", pixels[y]);
    unset.y = 7;
    uint3 plain = shapes[1];
    printf("%u %u %u, %u, %u\n", unset.x, unset.y, unset.z, shapes[0].z, plain.z);
    cudaFree(d_pixels);
}
