// Formats on the device, and shows when that output appears among the host's.
#include <stdio.h>

__device__ const char *parity(int n) { return n & 1 ? "odd" : "even"; }

__global__ void formats(long long big, float f, char c) {
    printf("[%5d] [%-5d] [%05d] [%+d] [%u] [%#x] [%o] [%hd] [%c] [%%]\n", 42, 42, -42, 42, -1, 255, 8, (short)-7, c);
    printf("[%lld] [%llx] [%lu] [%ld]\n", big, big, sizeof(big), (long)-big);
    printf("[%f] [%.2f] [%10.3e] [%g] [%-8.1f] [%lf] [%G] [%a]\n", f, f, f, f, f, (double)f, f * 1e-9, f);
    printf("[%s] [%8s] [%-8s] [%.2s] [%p]\n", "text", "right", "left", "cut", (void *)0);
    int count = printf("%d %d %s", 1, 2, "no line break");
    int none = printf("; ");
    printf("%d %d\n", count, none);
}

__global__ void lanes() {
    printf("%d", threadIdx.x);
    printf("%c", 'a' + threadIdx.x);
    if (threadIdx.x % 3 == 0) printf(" %s", parity(threadIdx.x));
    __syncthreads();
    if (threadIdx.x == 0) printf("\n");
}

int main() {
    formats<<<1, 1>>>(-(1LL << 40), 1234.5678f, 'q');
    printf("the host is first\n");
    cudaDeviceSynchronize();
    printf("then the device, at the synchronisation\n");
    int *d, h = 0;
    cudaMalloc(&d, sizeof h);
    lanes<<<1, 7>>>();
    cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("a copy back also flushes\n");
    cudaFree(d);
}
