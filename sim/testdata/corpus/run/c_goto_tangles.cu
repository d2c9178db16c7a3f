// Jumps into loops, backwards and between cases under divergence, then meets at a barrier.
#include <stdio.h>

#define N 64

__host__ __device__ int machine(unsigned input) {
    int score = 0, steps = 0;
    if (input & 1) goto odd;
even:
    score += 3;
    if (++steps > 6) goto done;
    input >>= 1;
    if (input % 3 == 0) goto even;
odd:
    score = score * 2 + 1;
    if (++steps > 6) goto done;
    input >>= 1;
    if (input & 1) goto odd;
    if (input) goto even;
done:
    return score;
}

__host__ __device__ int unrolledSum(int count) {
    int rounds = (count + 3) / 4, total = 0, i = 0;
    switch (count % 4) {
    case 0: do { total += ++i;
    case 3:      total += 2 * ++i;
    case 2:      total += 3 * ++i;
    case 1:      total += 4 * ++i;
            } while (--rounds > 0);
    }
    return total;
}

__host__ __device__ int enterMidway(int t) {
    int i = t % 5, total = 0;
    if (t % 2) goto inside;
    for (i = 0; i < 6; i++) {
        total += 100;
        for (int j = 0; j < 4; j++)
            if (i * j == t) goto out;
    inside:
        total += i;
    }
    total = -total;
out:
    return total;
}

__global__ void run(int *out) {
    __shared__ int results[N];
    int t = threadIdx.x, value, tries = 0;
again:
    value = machine(t + tries) + unrolledSum(t % 9 + 1) + enterMidway(t % 13);
    if (value % 3 && ++tries < 4) goto again;
    results[t] = value;
    __syncthreads();
    out[t] = results[N - 1 - t];
}

int main(void) {
    int out[N], *d_out;
    cudaMalloc(&d_out, sizeof out);
    run<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int t = 0; t < N; t++) printf("%5d%s", out[t], t % 16 == 15 ? "\n" : "");
    printf("host: %d %d %d %d\n", machine(45), unrolledSum(7), enterMidway(6), enterMidway(11));
    cudaFree(d_out);
}
