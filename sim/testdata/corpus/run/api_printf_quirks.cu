// Shows the corners of device printf, and which calls make its text appear.
#include <cstdio>

__global__ void corners(const char *nothing, float zero)
{
    printf("[%*d] [%-*d] [%d]\n", 5, 42, 4, 7, 9);
    printf("[%hd] [%ld] [%lu] [%lx]\n", 70000, -5L, 5UL, 255UL);
    printf("[%i] [%.3d] [% d] [%#o] [%.2s] [%5c]\n", 1, 2, 3, 8, "abcdef", 'x');
    printf("[%a] [%G] [%E] [%lf] [%#.0f]\n", 1.5, 1e-10, 2.5, 3.5, 4.0);
    printf("[%f] [%f] [%f]\n", zero / zero, 1 / zero, (double)zero / zero);
    printf("[%p] [%s]\n", nothing, nothing);
    printf("returned %d\n", printf(nothing));
    printf("returned %d\n", printf("100%%\n"));
    printf("returned %d\n", printf("%d\n", 1, 2, 3));
    printf("[%F]\n", 1.5);
}

__global__ void say(int step) { printf("device %d\n", step); }

#define AFTER(call) say<<<1, 1>>>(++step), call, printf("host after %s\n", #call), cudaDeviceSynchronize()

int main()
{
    corners<<<1, 1>>>(nullptr, 0);
    cudaDeviceSynchronize();

    int *d, *spare, *pinned, host = 0, step = 0;
    cudaEvent_t event;
    cudaStream_t stream;
    cudaEventCreate(&event);
    cudaStreamCreate(&stream);
    cudaMalloc(&d, 8);
    cudaMallocHost(&pinned, 4);
    AFTER(cudaMalloc(&spare, 4));
    AFTER(cudaFree(spare));
    AFTER(cudaMemset(d, 0, 8));
    AFTER(cudaMemcpy(d, &host, 4, cudaMemcpyHostToDevice));
    AFTER(cudaMemcpy(d, d + 1, 4, cudaMemcpyDeviceToDevice));
    AFTER(cudaMemcpyAsync(&host, d, 4, cudaMemcpyDeviceToHost));
    AFTER(cudaMemcpyAsync(pinned, d, 4, cudaMemcpyDeviceToHost));
    AFTER((cudaEventRecord(event), cudaEventSynchronize(event)));
    AFTER(cudaStreamSynchronize(stream));
    AFTER(cudaFreeHost(pinned));
    return 0;
}
