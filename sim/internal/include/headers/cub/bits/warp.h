// CUB's collectives of a warp, or of each aligned group of lanes in it.
#pragma once
#include <thrust/device_vector.h>

namespace cub {
struct NullType {};

// Shuffles a value of any type, a word at a time.
template <class T> __device__ T __from_lane(const T &value, int lane, unsigned mask) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    for (unsigned &word : words) word = __shfl_sync(mask, word, lane);
    T result = value;
    memcpy(&result, words, sizeof(T));
    return result;
}

__device__ inline int __thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// __lanes is the calling thread's group, of which the first count lanes take part.
struct __lanes {
    int first, rank, count;
    unsigned mask;
    __device__ __lanes(int width, int count) : count(count) {
        int lane = __thread_rank() % 32;
        rank = width & (width - 1) ? lane : lane % width, first = lane - rank;
        mask = (count == 32 ? ~0u : (1u << count) - 1) << first;
    }
    template <class T> __device__ T from(const T &value, int other) const { return __from_lane(value, first + other, mask); }

    // Rank 0 gets the result of the first valid values.
    template <class T, class Op> __device__ T reduce(T value, Op op, int valid) const {
        for (int step = 1; step < count; step *= 2) {
            bool counts = rank + step < count && rank + step < valid;
            T other = from(value, counts ? rank + step : rank);
            if (counts) value = op(value, other);
        }
        return value;
    }
    template <class T, class Op> __device__ T scan(T value, Op op) const {
        for (int step = 1; step < count; step *= 2) {
            T other = from(value, rank >= step ? rank - step : rank);
            if (rank >= step) value = op(other, value);
        }
        return value;
    }
    template <class T> __device__ T before(const T &value) const { return from(value, rank ? rank - 1 : 0); }
};

template <class T, int Width = 32> struct WarpReduce {
    struct TempStorage { char __unused; };
    __device__ WarpReduce(TempStorage &) {}
    template <class Op> __device__ T Reduce(T value, Op op, int valid = Width) { return __lanes(Width, Width).reduce(value, op, valid); }
    __device__ T Sum(T value, int valid = Width) { return Reduce(value, thrust::plus<T>(), valid); }
    __device__ T Min(T value, int valid = Width) { return Reduce(value, thrust::minimum<T>(), valid); }
    __device__ T Max(T value, int valid = Width) { return Reduce(value, thrust::maximum<T>(), valid); }
};

template <class T, int Width = 32> struct WarpScan {
    struct TempStorage { char __unused; };
    __device__ WarpScan(TempStorage &) {}
    __device__ T Broadcast(T value, unsigned lane) { return __lanes(Width, Width).from(value, lane); }

    template <class Op> __device__ void InclusiveScan(T in, T &out, Op op) { out = __lanes(Width, Width).scan(in, op); }
    template <class Op> __device__ void InclusiveScan(T in, T &out, Op op, T &total) { InclusiveScan(in, out, op), total = Broadcast(out, Width - 1); }
    template <class Op> __device__ void ExclusiveScan(T in, T &out, T start, Op op, T &total) {
        __lanes group(Width, Width);
        InclusiveScan(in, out, op, total);
        T before = group.before(out);
        out = group.rank ? op(start, before) : start;
    }
    // With no start, what the first lane gets is undefined.
    template <class Op> __device__ void ExclusiveScan(T in, T &out, Op op) { out = __lanes(Width, Width).before(__lanes(Width, Width).scan(in, op)); }
    template <class Op> __device__ void ExclusiveScan(T in, T &out, T start, Op op) { ExclusiveScan(in, out, start, op, in); }
    __device__ void InclusiveSum(T in, T &out) { InclusiveScan(in, out, thrust::plus<T>()); }
    __device__ void InclusiveSum(T in, T &out, T &total) { InclusiveScan(in, out, thrust::plus<T>(), total); }
    __device__ void ExclusiveSum(T in, T &out) { ExclusiveSum(in, out, in); }
    __device__ void ExclusiveSum(T in, T &out, T &total) { ExclusiveScan(in, out, T(), thrust::plus<T>(), total); }
};
}
