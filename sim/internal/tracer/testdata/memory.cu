struct Point { int x, y; };

__global__ void k(Point *points, int *total) {
    __shared__ int cells[34];
    int t = threadIdx.x;
    if (t < 2) cells[32 * t] = points[t].y;
    int busy = __syncthreads_count(t < 2);
    if (t >= 2) return;
    Point *own = points + t;
    *own = points[t + 1];
    atomicAdd(total, cells[32 * t]);
}

int main() {
    Point *points;
    int *total;
    cudaMallocManaged(&points, 2 * sizeof(Point));
    cudaMallocManaged(&total, sizeof(int));
    points[0] = {1, 2}, points[1] = {3, 4}, *total = 100;
    k<<<1, 33>>>(points, total);
    cudaFree(points), cudaFree(total);
}
