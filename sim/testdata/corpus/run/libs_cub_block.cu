// Shows CUB's collectives of warps and of blocks that are ragged or have two dimensions.
#include <cstdio>
#include <cub/cub.cuh>

const int N = 70;
__managed__ int out[6][2 * N];
__managed__ float sums[2];
__device__ int item(int i) { return (i * 37 + 11) % 101 - 40; }

// Each call carries on from the total of those before.
struct Running {
    int total;
    __device__ int operator()(int more) { return (total += more) - more; }
};

__global__ void warps()
{
    __shared__ cub::WarpReduce<int, 8>::TempStorage eights[8];
    __shared__ cub::WarpScan<int>::TempStorage whole[2];
    __shared__ cub::WarpScan<int, 16>::TempStorage halves[4];
    int t = threadIdx.x, sum = cub::WarpReduce<int, 8>(eights[t / 8]).Sum(item(t), 5);
    out[0][t] = t % 8 ? 0 : sum;
    cub::WarpScan<int>(whole[t / 32]).ExclusiveSum(item(t), out[1][t], out[2][t]);
    cub::WarpScan<int, 16>(halves[t / 16]).InclusiveScan(item(t), out[3][t], cuda::maximum<>());
    __syncwarp();
    cub::WarpScan<int, 16>(halves[t / 16]).ExclusiveScan(item(t), out[4][t], 5, cuda::minimum<>());
    __syncwarp();
    int before;
    cub::WarpScan<int>(whole[t / 32]).ExclusiveScan(item(t), before, cuda::maximum<>());
    out[5][t] = t % 32 ? before : 0; // the first lane's is undefined
}

__global__ void ragged()
{
    int t = threadIdx.x, keys[2] = {item(2 * t), item(2 * t + 1)}, places[2] = {2 * t, 2 * t + 1}, before[2];
    float sum = cub::BlockReduce<float, N>().Sum(item(t) * 0.25f, 40);
    if (t == 0) sums[0] = sum;
    cub::BlockScan<int, N>().ExclusiveSum(keys, before);
    cub::BlockStore<int, N, 2>().Store(out[0], before, 99);
    Running running{7};
    for (int round = 1; round <= 2; round++) {
        __syncthreads();
        cub::BlockScan<int, N>().ExclusiveSum(item(t), out[round][t], running);
    }
    __syncthreads();
    cub::BlockScan<int, N>().ExclusiveScan(item(t), before[0], cuda::maximum<>());
    out[5][t] = t ? before[0] : 0;
    cub::BlockRadixSort<int, N, 2, int>().SortDescendingBlockedToStriped(keys, places);
    cub::StoreDirectStriped<N>(t, out[3], keys), cub::StoreDirectStriped<N>(t, out[4], places);
}

__global__ void square()
{
    int t = threadIdx.x + 8 * threadIdx.y, items[2];
    cub::BlockLoad<int, 8, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE, 8>().Load(out[3], items, 101, -1);
    int most = cub::BlockReduce<int, 8, cub::BLOCK_REDUCE_RAKING, 8>().Reduce(items, cuda::maximum<>());
    if (t == 0) sums[1] = most;
    cub::BlockScan<int, 8, cub::BLOCK_SCAN_WARP_SCANS, 8>().InclusiveSum(items, items, out[1][t]);
    cub::BlockStore<int, 8, 2, cub::BLOCK_STORE_STRIPED, 8>().Store(out[0], items);
}

void show(const char *name)
{
    cudaDeviceSynchronize();
    printf("%s: %g %g,", name, sums[0], sums[1]);
    for (auto &row : out) {
        long weighted = 0;
        for (int i = 0; i < 2 * N; i++) weighted += (i + 1) * row[i];
        printf(" %ld", weighted);
    }
    printf("\n");
}

int main()
{
    warps<<<1, 64>>>(), show("warps");
    ragged<<<1, N>>>(), show("ragged");
    square<<<1, dim3(8, 8)>>>(), show("square");
}
