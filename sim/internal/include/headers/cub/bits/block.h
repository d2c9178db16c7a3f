// CUB's collectives of a block. Every choice of algorithm runs the same one here.
#pragma once
#include <cub/bits/warp.h>

namespace cub {
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

// Room for values in shared memory, which runs no constructor.
template <class T, int Count> struct __room {
    alignas(T) char __bytes[Count * sizeof(T)];
    __device__ T &operator[](int i) { return ((T *)__bytes)[i]; }
};

// A collective that is given no storage has some of its own.
#define __WITH_STORAGE(Class) \
    TempStorage &__storage; \
    __device__ Class(TempStorage &storage) : __storage(storage) {} \
    __device__ Class() : __storage(__own()) {} \
    static __device__ TempStorage &__own() { \
        __shared__ TempStorage storage; \
        return storage; \
    }

__device__ inline __lanes __warp_of(int threads) { return {32, ::min(32, threads - __thread_rank() / 32 * 32)}; }

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1> struct BlockReduce {
    static constexpr int __threads = X * Y * Z;
    using TempStorage = __room<T, (__threads + 31) / 32>;
    __WITH_STORAGE(BlockReduce)

    // Only thread 0 gets the result.
    template <class Op> __device__ T Reduce(T value, Op op, int valid = __threads) {
        int rank = __thread_rank();
        value = __warp_of(__threads).reduce(value, op, valid - rank / 32 * 32);
        if (rank % 32 == 0) __storage[rank / 32] = value;
        __syncthreads();
        if (rank == 0)
            for (int warp = 1; warp * 32 < ::min(valid, X * Y * Z); warp++) value = op(value, __storage[warp]);
        return value;
    }
    template <int N, class Op> __device__ T Reduce(T (&items)[N], Op op) {
        T value = items[0];
        for (int i = 1; i < N; i++) value = op(value, items[i]);
        return Reduce(value, op);
    }
    __device__ T Sum(T value, int valid = __threads) { return Reduce(value, thrust::plus<T>(), valid); }
    template <int N> __device__ T Sum(T (&items)[N]) { return Reduce(items, thrust::plus<T>()); }
};

template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1> struct BlockScan {
    static constexpr int __threads = X * Y * Z;
    using TempStorage = __room<T, (__threads + 31) / 32 + 1>;
    __WITH_STORAGE(BlockScan)

    // __scan puts the running results of N items for each thread in out, and gives their total. The
    // results begin from what start makes of the total, unless that is a NullType.
    template <bool Inclusive, int N, class Op, class Start> __device__ T __scan(const T *in, T *out, Op op, Start start) {
        constexpr int warps = (__threads + 31) / 32;
        int rank = __thread_rank();
        __lanes warp = __warp_of(__threads);
        T own = in[0];
        for (int i = 1; i < N; i++) own = op(own, in[i]);
        own = warp.scan(own, op);
        T before = warp.before(own);
        bool any = warp.rank > 0;
        if (warp.rank == warp.count - 1) __storage[rank / 32] = own;
        __syncthreads();
        T total = __storage[0];
        for (int w = 1; w < warps; w++) {
            if (w == rank / 32) before = any ? op(total, before) : total, any = true;
            total = op(total, __storage[w]);
        }
        if constexpr (!::std::is_same_v<Start, NullType>) {
            T first = start(total);
            before = any ? op(first, before) : first, any = true;
        }
        for (int i = 0; i < N; i++, any = true) {
            T next = any ? op(before, in[i]) : in[i];
            out[i] = Inclusive ? next : before, before = next;
        }
        return total;
    }
    struct __from {
        T value;
        __device__ T operator()(const T &) const { return value; }
    };
    // The first warp calls a program's callback, and its first thread's answer counts.
    template <class Callback> struct __asking {
        Callback &callback;
        T &answer;
        __device__ T operator()(const T &total) const {
            if (__thread_rank() < 32) {
                T prefix = callback(total);
                if (__thread_rank() == 0) answer = prefix;
            }
            __syncthreads();
            return answer;
        }
    };
    template <class Callback> __device__ __asking<Callback> __ask(Callback &callback) { return {callback, __storage[(__threads + 31) / 32]}; }

#define __SCANS(Head, In, Out, N, in, out) \
    template <Head class Op> __device__ void InclusiveScan(In, Out, Op op) { __scan<true, N>(in, out, op, NullType()); } \
    template <Head class Op, class Extra> __device__ void InclusiveScan(In, Out, Op op, Extra &extra) { \
        if constexpr (::std::is_same_v<Extra, T>) extra = __scan<true, N>(in, out, op, NullType()); \
        else __scan<true, N>(in, out, op, __ask(extra)); \
    } \
    template <Head class Op> __device__ void ExclusiveScan(In, Out, Op op) { __scan<false, N>(in, out, op, NullType()); } \
    template <Head class Op, class Extra> __device__ void ExclusiveScan(In, Out, Op &&first, Extra &&second) { \
        if constexpr (::std::is_convertible_v<Op, T>) __scan<false, N>(in, out, second, __from{T(first)}); \
        else if constexpr (::std::is_same_v<::std::decay_t<Extra>, T>) second = __scan<false, N>(in, out, first, NullType()); \
        else __scan<false, N>(in, out, first, __ask(second)); \
    } \
    template <Head class Op> __device__ void ExclusiveScan(In, Out, T start, Op op, T &total) { total = __scan<false, N>(in, out, op, __from{start}); } \
    template <Head class... Extra> __device__ void InclusiveSum(In, Out, Extra &...extra) { InclusiveScan(input, output, thrust::plus<T>(), extra...); } \
    template <Head class... Extra> __device__ void ExclusiveSum(In, Out, Extra &...extra) { \
        if constexpr ((::std::is_same_v<Extra, T> && ...)) ExclusiveScan(input, output, T(), thrust::plus<T>(), extra...); \
        else ExclusiveScan(input, output, thrust::plus<T>(), extra...); \
    }
#define __OF_ARRAYS int N,
    __SCANS(, T input, T &output, 1, &input, &output)
    __SCANS(__OF_ARRAYS, T (&input)[N], T (&output)[N], N, input, output)
#undef __OF_ARRAYS
#undef __SCANS
};

// Items are blocked if each thread's lie side by side, and striped if each of them lies by the next thread's.
template <bool Striped, int Threads, int N> __device__ int __position(int thread, int i) { return Striped ? i * Threads + thread : thread * N + i; }

#define __LOADS(name, Head, Striped, Threads) \
    template <Head class It, class T, int N> __device__ void Load##name(int thread, It from, T (&items)[N], int valid = INT_MAX) { \
        for (int i = 0; i < N; i++) \
            if (int at = __position<Striped, Threads, N>(thread, i); at < valid) items[i] = from[at]; \
    } \
    template <Head class It, class T, int N, class Rest> __device__ void Load##name(int thread, It from, T (&items)[N], int valid, Rest rest) { \
        for (int i = 0; i < N; i++) { \
            int at = __position<Striped, Threads, N>(thread, i); \
            items[i] = at < valid ? T(from[at]) : T(rest); \
        } \
    } \
    template <Head class It, class T, int N> __device__ void Store##name(int thread, It to, T (&items)[N], int valid = INT_MAX) { \
        for (int i = 0; i < N; i++) \
            if (int at = __position<Striped, Threads, N>(thread, i); at < valid) to[at] = items[i]; \
    }
#define __OF_THREADS int Threads,
__LOADS(DirectBlocked, , false, 0) __LOADS(DirectStriped, __OF_THREADS, true, Threads)
#undef __OF_THREADS
#undef __LOADS

#define __MOVER(Verb, VERB) \
    template <class T, int X, int N, Block##Verb##Algorithm How = BLOCK_##VERB##_DIRECT, int Y = 1, int Z = 1> struct Block##Verb { \
        struct TempStorage { char __unused; }; \
        __device__ Block##Verb() {} \
        __device__ Block##Verb(TempStorage &) {} \
        template <class It, class... More> __device__ void Verb(It memory, T (&items)[N], More... more) { \
            if constexpr (How == BLOCK_##VERB##_STRIPED) Verb##DirectStriped<X * Y * Z>(__thread_rank(), memory, items, more...); \
            else Verb##DirectBlocked(__thread_rank(), memory, items, more...); \
        } \
    };
__MOVER(Load, LOAD) __MOVER(Store, STORE)
#undef __MOVER

// __radix_key orders keys as a radix sort does: by the bits from begin to end of a form that counts up with them.
template <class K> __host__ __device__ unsigned long long __radix_key(K key, bool descending, int begin, int end) {
    unsigned long long bits = 0, sign = 1ULL << (8 * sizeof(K) - 1);
    memcpy(&bits, &key, sizeof(K));
    if constexpr (!::std::is_integral_v<K>) bits = bits > sign ? ~bits : bits | sign;
    else if constexpr (::std::is_signed_v<K>) bits ^= sign;
    return (descending ? ~bits : bits) << (64 - end) >> (64 - end + begin);
}

template <class K, int X, int N, class V = NullType, int RadixBits = 4, bool Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1>
struct BlockRadixSort {
    static constexpr int __threads = X * Y * Z;
    using __counter = BlockScan<int, X, BLOCK_SCAN_RAKING, Y, Z>;
    union TempStorage {
        __room<K, __threads * N> keys;
        __room<V, __threads * N> values;
        typename __counter::TempStorage counts;
    };
    __WITH_STORAGE(BlockRadixSort)

    template <class T, class Room> __device__ void __exchange(T *items, Room &room, const int *places, bool striped) {
        __syncthreads();
        for (int i = 0; i < N; i++) room[places[i]] = items[i];
        __syncthreads();
        for (int i = 0; i < N; i++) items[i] = room[striped ? i * __threads + __thread_rank() : __thread_rank() * N + i];
    }
    // Each bit in turn moves the keys that lack it before those that have it.
    __device__ void __sort(K *keys, V *values, bool descending, bool striped, int begin, int end) {
        for (int bit = begin; bit < end; bit++) {
            int set[N], places[N], total;
            for (int i = 0; i < N; i++) set[i] = __radix_key(keys[i], descending, bit, bit + 1);
            if (bit > begin) __syncthreads();
            __counter(__storage.counts).ExclusiveSum(set, places, total);
            for (int i = 0; i < N; i++) places[i] = set[i] ? __threads * N - total + places[i] : __thread_rank() * N + i - places[i];
            __exchange(keys, __storage.keys, places, striped && bit == end - 1);
            if (values) __exchange(values, __storage.values, places, striped && bit == end - 1);
        }
    }
#define __SORTS(name, ...) \
    __device__ void name(K (&keys)[N], int begin = 0, int end = 8 * sizeof(K)) { __sort(keys, nullptr, __VA_ARGS__, begin, end); } \
    __device__ void name(K (&keys)[N], V (&values)[N], int begin = 0, int end = 8 * sizeof(K)) { __sort(keys, values, __VA_ARGS__, begin, end); }
    __SORTS(Sort, false, false) __SORTS(SortDescending, true, false)
    __SORTS(SortBlockedToStriped, false, true) __SORTS(SortDescendingBlockedToStriped, true, true)
#undef __SORTS
};
#undef __WITH_STORAGE
}
