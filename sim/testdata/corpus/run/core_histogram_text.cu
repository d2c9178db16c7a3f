// Counts letters in private shared bins, and merges them into one table.
#include <stdio.h>
#include <string.h>

#define BINS 7

__global__ void count(const char *text, unsigned long length, unsigned int *bins) {
    extern __shared__ unsigned int mine[];
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x) mine[bin] = 0u;
    __syncthreads();
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < length; i += gridDim.x * blockDim.x) {
        int position = (text[i] | ' ') - 'a';
        if (position >= 0 && position < 26) atomicAdd(&(mine[position / 4]), 1);
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        if (unsigned value = mine[bin]) atomicAdd(bins + bin, value);
}

int main() {
    const char *text = "Thirty-two lanes march in step; when they quarrel, each faction waits its turn. \xC3\xA9 Zzz.";
    char *d_text;
    unsigned bins[BINS], *d_bins;
    cudaMalloc(&d_text, strlen(text));
    cudaMalloc(&d_bins, sizeof bins);
    cudaMemcpy(d_text, text, strlen(text), cudaMemcpyHostToDevice);
    cudaMemset(d_bins, 0, sizeof bins);
    count<<<3, 5, sizeof bins>>>(d_text, strlen(text), d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    for (int b = 0; b < BINS; b++) printf("%c-%c %2u %.*s\n", 'a' + 4 * b, b == BINS - 1 ? 'z' : 'd' + 4 * b, bins[b], (int)bins[b], "####################");
    cudaFree(d_text);
    cudaFree(d_bins);
}
