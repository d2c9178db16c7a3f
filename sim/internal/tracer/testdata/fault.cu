// The lanes that stay in bounds show what they stored, though the step ends the kernel.
__global__ void k() {
    __shared__ int cells[32];
    cells[30 + threadIdx.x] = 7;
}

int main() { k<<<1, 3>>>(); }
