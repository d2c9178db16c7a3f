// Recurses to a different depth in each lane, with arrays and pointers into the callers' frames.
#include <stdio.h>

struct Frame { const Frame *caller; int column; };

__host__ __device__ int queens(int size, int row, const Frame *placed) {
    if (row == size) return 1;
    int count = 0;
    for (Frame mine = {placed, 0}; mine.column < size; mine.column++) {
        int distance = 1;
        const Frame *f = placed;
        for (; f && f->column != mine.column && abs(f->column - mine.column) != distance; f = f->caller) distance++;
        if (!f) count += queens(size, row + 1, &mine);
    }
    return count;
}

__device__ bool isOdd(unsigned n);
__device__ bool isEven(unsigned n) { return n == 0 || isOdd(n - 1); }
__device__ bool isOdd(unsigned n) { return n != 0 && isEven(n - 1); }

__device__ void mergeSort(char *v, int n) {
    if (n < 2) return;
    char merged[8];
    int half = n / 2, i = 0, j = half;
    mergeSort(v, half);
    mergeSort(v + half, n - half);
    for (int k = 0; k < n; k++) merged[k] = j == n || (i < half && v[i] <= v[j]) ? v[i++] : v[j++];
    while (n--) v[n] = merged[n];
}

__global__ void run() {
    char word[] = "warpsize";
    int t = threadIdx.x;
    mergeSort(word, t + 2);
    printf("%d: %d queens, even %d, %c%c%c%c%c%c%c%c\n", t, queens(t, 0, NULL), isEven(t), word[0], word[1], word[2], word[3], word[4],
           word[5], word[6], word[7]);
}

static long depth(int n) { return n ? 1 + depth(n - 1) : 0; }
static int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }

int main(void) {
    run<<<1, 7>>>();
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    printf("host: %d %ld %d\n", queens(7, 0, NULL), depth(20000), ackermann(2, 30));
}
