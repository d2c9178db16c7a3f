struct Point { float x, y; };

__device__ void shift(Point &p, float by) { p.x += by; }

__device__ int count(int n) {
    if (n == 0) return 0;
    return 1 + count(n - 1);
}

__global__ void k(Point start) {
    Point p = start;
    shift(p, 0.5f);
    int n = threadIdx.x ? count(threadIdx.x) : -1;
    char letter = 'b' + n;
}

int main() { k<<<1, 2>>>({1, 2}); }
