// Shows CUB's algorithms over a whole array: the types in which they add, long sums of floats, empty inputs and the order of keys.
#include <cmath>
#include <cstdio>
#include <cub/cub.cuh>

const int N = 1000, LONG = 1 << 18;
struct Odd { __device__ bool operator()(int x) const { return x & 1; } };
struct Add { template <class A, class B> __host__ __device__ auto operator()(A a, B b) const { return a + b; } };

template <class T> T *make(int n)
{
    T *p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
}

#define RUN(algorithm, ...) { \
    size_t bytes = 0; \
    void *storage; \
    cub::algorithm(nullptr, bytes, __VA_ARGS__), cudaMalloc(&storage, bytes); \
    printf("%s %d: ", #algorithm, cub::algorithm(storage, bytes, __VA_ARGS__)); \
    cudaDeviceSynchronize(), cudaFree(storage); \
}

int main()
{
    auto bytes8 = make<unsigned char>(N), small = make<unsigned char>(N);
    auto ints = make<int>(N), out = make<int>(N), more = make<int>(N), count = make<int>(1), ends = make<int>(4);
    auto floats = make<float>(LONG), reals = make<float>(LONG);
    auto wide = make<long long>(N);
    for (int i = 0; i < N; i++) bytes8[i] = 200 + i % 7, ints[i] = (i * 37 + 11) % 101 - 40;
    for (int i = 0; i < LONG; i++) floats[i] = 0.1f;
    ends[0] = 0, ends[1] = 300, ends[2] = 300, ends[3] = N;

    RUN(DeviceScan::InclusiveSum, bytes8, wide, N) printf("%lld\n", wide[N - 1]);
    RUN(DeviceScan::ExclusiveSum, bytes8, out, N) printf("%d\n", out[N - 1]);
    RUN(DeviceScan::InclusiveSum, bytes8, small, N) printf("%d\n", small[N - 1]);
    RUN(DeviceScan::InclusiveScan, bytes8, out, Add(), N) printf("%d\n", out[N - 1]);
    RUN(DeviceScan::ExclusiveScan, floats, reals, Add(), 1, N) printf("%.1f\n", reals[N - 1]);
    RUN(DeviceScan::ExclusiveScan, ints, reals, Add(), 0.5f, N) printf("%.1f\n", reals[N - 1]);
    RUN(DeviceScan::InclusiveSum, floats, out, 995) printf("%d\n", out[994]);
    RUN(DeviceScan::InclusiveSum, floats, reals, LONG) printf("%.0f\n", reals[LONG - 1]);

    RUN(DeviceReduce::Sum, bytes8, out, N) printf("%d\n", *out);
    RUN(DeviceReduce::Sum, floats, out, 995) printf("%d\n", *out);
    RUN(DeviceReduce::Reduce, bytes8, out, N, Add(), (unsigned char)1) printf("%d\n", *out);
    RUN(DeviceReduce::Reduce, floats, reals, N, Add(), 1) printf("%.1f\n", *reals);
    RUN(DeviceReduce::Max, ints, reals, N) printf("%g\n", *reals);
    RUN(DeviceReduce::Min, ints, out, 0) printf("%d\n", *out);
    RUN(DeviceReduce::ArgMax, ints, out, wide, N) printf("%d at %lld\n", *out, *wide);
    auto pair = make<cub::KeyValuePair<int, int>>(1);
    RUN(DeviceReduce::ArgMin, ints, pair, N) printf("%d at %d\n", pair->value, pair->key);
    RUN(DeviceReduce::ArgMax, ints, pair, 0) printf("%d at %d\n", pair->value, pair->key);
    RUN(DeviceReduce::ArgMin, ints, out, wide, 0) printf("%d at %lld\n", *out, *wide);

    RUN(DeviceSegmentedReduce::Sum, bytes8, out, 3, ends, ends + 1) printf("%d %d %d\n", out[0], out[1], out[2]);
    RUN(DeviceSegmentedReduce::Max, ints, reals, 3, ends, ends + 1) printf("%g %g %g\n", reals[0], reals[1], reals[2]);
    RUN(DeviceSegmentedReduce::Min, ints, small, 1, ends, ends + 1) printf("%d\n", small[0]);
    ends[1] = ends[2] = 305;
    RUN(DeviceSegmentedReduce::Sum, floats, out, 3, ends, ends + 1) printf("%d %d %d\n", out[0], out[1], out[2]);
    ends[1] = LONG;
    RUN(DeviceSegmentedReduce::Sum, floats, reals, 1, ends, ends + 1) printf("%.0f\n", reals[0]);

    RUN(DeviceSelect::If, ints, out, count, N, Odd()) printf("%d, to %d\n", *count, out[*count - 1]);
    RUN(DeviceSelect::Flagged, ints, ints, out, count, N) printf("%d, to %d\n", *count, out[*count - 1]);
    RUN(DeviceHistogram::HistogramEven, ints, out, 8, -10, 50, N) printf("%d %d %d\n", out[0], out[3], out[6]);
    RUN(DeviceHistogram::HistogramEven, bytes8, out, 257, 0, 256, N) printf("%d %d\n", out[200], out[206]);
    RUN(DeviceHistogram::HistogramEven, ints, out, 4, -0.5f, 30.0f, N) printf("%d %d %d\n", out[0], out[1], out[2]);

    const float keys[] = {0.0f, -0.0f, NAN, -1.5f, INFINITY, 0.0f, -INFINITY, 2};
    for (int i = 0; i < 8; i++) floats[i] = keys[i], more[i] = i;
    RUN(DeviceRadixSort::SortPairs, floats, reals, more, out, 8) for (int i = 0; i < 8; i++) printf("%d%c", out[i], i < 7 ? ' ' : '\n');
    RUN(DeviceRadixSort::SortPairsDescending, floats, reals, more, out, 8) for (int i = 0; i < 8; i++) printf("%d%c", out[i], i < 7 ? ' ' : '\n');
    RUN(DeviceRadixSort::SortKeys, ints, out, N, 2, 5) printf("%d %d %d\n", out[0], out[500], out[N - 1]);
}
