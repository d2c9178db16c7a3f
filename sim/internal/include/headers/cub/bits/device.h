// CUB's algorithms over a whole array, as calls of Thrust's.
#pragma once
#include <cub/bits/block.h>

// A first call, with no storage, only asks how much it needs. None is used here.
#define __CUB_CALL(name, ...) static cudaError_t name(void *storage, size_t &bytes, __VA_ARGS__, cudaStream_t stream = 0)
#define __CUB_BODY(...) { \
    if (!storage) return bytes = 256, cudaSuccess; \
    auto on = thrust::cuda::par.on(stream); \
    __VA_ARGS__; \
    return cudaSuccess; \
}

namespace cub {
template <class It> using __item = typename ::std::iterator_traits<It>::value_type;

// What is carried from item to item has the type that the operation gives, so bytes are added as ints.
template <class Op, class T, class In> using __carried = ::std::decay_t<decltype(::std::declval<Op>()(::std::declval<T>(), ::std::declval<__item<In>>()))>;

template <class T> struct __as {
    template <class From> __host__ __device__ T operator()(const From &item) const { return item; }
};

template <class K, class V> struct KeyValuePair {
    K key;
    V value;
    KeyValuePair() = default;
    __host__ __device__ KeyValuePair(const K &key, const V &value) : key(key), value(value) {}
};

struct DeviceReduce {
    template <class In, class Out, class Op, class T> __CUB_CALL(Reduce, In in, Out out, long count, Op op, T start)
        __CUB_BODY(thrust::fill_n(on, out, 1, thrust::reduce(on, in, in + count, __carried<Op, T, In>(start), op)))
    template <class In, class Out> __CUB_CALL(Sum, In in, Out out, long count) {
        return Reduce(storage, bytes, in, out, count, thrust::plus<>(), __item<Out>(), stream);
    }
    template <class In, class Out> __CUB_CALL(Min, In in, Out out, long count) {
        return Reduce(storage, bytes, in, out, count, thrust::minimum<__item<In>>(), ::std::numeric_limits<__item<In>>::max(), stream);
    }
    template <class In, class Out> __CUB_CALL(Max, In in, Out out, long count) {
        return Reduce(storage, bytes, in, out, count, thrust::maximum<__item<In>>(), ::std::numeric_limits<__item<In>>::lowest(), stream);
    }
#define __EXTREME(name, find, ofNone) \
    template <class In, class Out, class Index> __CUB_CALL(name, In in, Out out, Index *index, long count) __CUB_BODY( \
        In found = thrust::find(on, in, in + count); \
        if (count > 0) thrust::copy_n(on, found, 1, out), thrust::fill_n(on, index, 1, found - in)) \
    template <class In, class K, class V> __CUB_CALL(name, In in, KeyValuePair<K, V> *out, int count) __CUB_BODY( \
        if (count > 0) return name(storage, bytes, in, &out->value, &out->key, count, stream); \
        thrust::fill_n(on, out, 1, KeyValuePair<K, V>(1, ::std::numeric_limits<__item<In>>::ofNone())))
    __EXTREME(ArgMin, min_element, max) __EXTREME(ArgMax, max_element, lowest)
#undef __EXTREME
};

template <class In, class Offsets, class Op, class T> struct __segment {
    In in;
    Offsets begins, ends;
    Op op;
    T start;
    // It goes a run at a time, as one running total of floats would drift where a GPU's block does not.
    __device__ T operator()(long segment) const {
        T result = start;
        for (long i = begins[segment], end = ends[segment]; i < end;) {
            T run = in[i++];
            for (; i < end && i % 256; i++) run = op(run, in[i]);
            result = op(result, run);
        }
        return result;
    }
};

struct DeviceSegmentedReduce {
    template <class In, class Out, class Offsets, class Op, class T>
    __CUB_CALL(Reduce, In in, Out out, long segments, Offsets begins, Offsets ends, Op op, T start)
        __CUB_BODY(thrust::tabulate(on, out, out + segments, __segment<In, Offsets, Op, __carried<Op, T, In>>{in, begins, ends, op, __carried<Op, T, In>(start)}))
#define __SEGMENTED(name, Op, ...) \
    template <class In, class Out, class Offsets> __CUB_CALL(name, In in, Out out, long segments, Offsets begins, Offsets ends) { \
        return Reduce(storage, bytes, in, out, segments, begins, ends, thrust::Op<>(), __VA_ARGS__, stream); \
    }
    __SEGMENTED(Sum, plus, __item<Out>()) __SEGMENTED(Min, minimum, ::std::numeric_limits<__item<In>>::max())
    __SEGMENTED(Max, maximum, ::std::numeric_limits<__item<In>>::lowest())
#undef __SEGMENTED
};

struct DeviceScan {
    template <class In, class Out, class Op> __CUB_CALL(InclusiveScan, In in, Out out, Op op, long count)
        __CUB_BODY(thrust::transform_inclusive_scan(on, in, in + count, out, __as<__carried<Op, __item<In>, In>>(), op))
    template <class In, class Out, class Op, class T> __CUB_CALL(ExclusiveScan, In in, Out out, Op op, T start, long count)
        __CUB_BODY(thrust::exclusive_scan(on, in, in + count, out, __carried<Op, T, In>(start), op))
    template <class In, class Out> __CUB_CALL(InclusiveSum, In in, Out out, long count) {
        return InclusiveScan(storage, bytes, in, out, thrust::plus<>(), count, stream);
    }
    template <class In, class Out> __CUB_CALL(ExclusiveSum, In in, Out out, long count) {
        return ExclusiveScan(storage, bytes, in, out, thrust::plus<>(), __item<In>(), count, stream);
    }
    template <class It> __CUB_CALL(InclusiveSum, It items, long count) { return InclusiveSum(storage, bytes, items, items, count, stream); }
    template <class It> __CUB_CALL(ExclusiveSum, It items, long count) { return ExclusiveSum(storage, bytes, items, items, count, stream); }
};

struct DeviceSelect {
    template <class In, class Out, class Count, class Test> __CUB_CALL(If, In in, Out out, Count selected, long count, Test test)
        __CUB_BODY(thrust::fill_n(on, selected, 1, thrust::copy_if(on, in, in + count, out, test) - out))
    template <class In, class Flags, class Out, class Count> __CUB_CALL(Flagged, In in, Flags flags, Out out, Count selected, long count)
        __CUB_BODY(thrust::fill_n(on, selected, 1, thrust::copy_if(on, in, in + count, flags, out, cuda::std::identity()) - out))
    template <class In, class Out, class Count> __CUB_CALL(Unique, In in, Out out, Count selected, long count)
        __CUB_BODY(thrust::fill_n(on, selected, 1, thrust::unique_copy(on, in, in + count, out) - out))
};

template <class K> struct __radix_order {
    bool descending;
    int begin, end;
    __host__ __device__ bool operator()(K a, K b) const { return __radix_key(a, descending, begin, end) < __radix_key(b, descending, begin, end); }
};

template <class T> struct DoubleBuffer {
    T *d_buffers[2] = {};
    int selector = 0;
    DoubleBuffer() = default;
    __host__ __device__ DoubleBuffer(T *current, T *alternate) : d_buffers{current, alternate} {}
    __host__ __device__ T *Current() { return d_buffers[selector]; }
    __host__ __device__ T *Alternate() { return d_buffers[selector ^ 1]; }
};

struct DeviceRadixSort {
#define __BITS long count, int begin = 0, int end = 8 * sizeof(K)
#define __SORTS(suffix, descending) \
    template <class K> __CUB_CALL(SortKeys##suffix, const K *in, K *out, __BITS) \
        __CUB_BODY(thrust::stable_sort(on, out, thrust::copy_n(on, in, count, out), __radix_order<K>{descending, begin, end})) \
    template <class K, class V> __CUB_CALL(SortPairs##suffix, const K *in, K *out, const V *values, V *sorted, __BITS) __CUB_BODY( \
        thrust::copy_n(on, values, count, sorted); \
        thrust::stable_sort_by_key(on, out, thrust::copy_n(on, in, count, out), sorted, __radix_order<K>{descending, begin, end})) \
    template <class K> __CUB_CALL(SortKeys##suffix, DoubleBuffer<K> &keys, __BITS) { \
        keys.selector ^= storage != nullptr; \
        return SortKeys##suffix(storage, bytes, keys.Alternate(), keys.Current(), count, begin, end, stream); \
    } \
    template <class K, class V> __CUB_CALL(SortPairs##suffix, DoubleBuffer<K> &keys, DoubleBuffer<V> &values, __BITS) { \
        keys.selector ^= storage != nullptr, values.selector ^= storage != nullptr; \
        return SortPairs##suffix(storage, bytes, keys.Alternate(), keys.Current(), values.Alternate(), values.Current(), count, begin, end, stream); \
    }
    __SORTS(, false) __SORTS(Descending, true)
#undef __SORTS
#undef __BITS
};

template <class Counter, class Level> struct __even_bins {
    Counter *counts;
    int bins;
    Level lower, upper;
    __device__ void operator()(Level sample) const {
        if (!(sample >= lower && sample < upper)) return;
        if constexpr (::std::is_integral_v<Level>) atomicAdd(&counts[(long long)(sample - lower) * bins / (upper - lower)], Counter(1));
        else atomicAdd(&counts[int((sample - lower) * (bins / (upper - lower)))], Counter(1));
    }
};

struct DeviceHistogram {
    template <class In, class Counter, class Level>
    __CUB_CALL(HistogramEven, In samples, Counter *counts, int levels, Level lower, Level upper, long count) __CUB_BODY(
        thrust::fill_n(on, counts, levels - 1, 0);
        thrust::for_each_n(on, samples, count, __even_bins<Counter, ::std::common_type_t<Level, __item<In>>>{counts, levels - 1, lower, upper}))
};

// This one keeps nothing.
struct CachingDeviceAllocator {
    CachingDeviceAllocator(bool skipCleanup = false) {}
    cudaError_t DeviceAllocate(void **p, size_t bytes, cudaStream_t = 0) { return cudaMalloc(p, bytes); }
    cudaError_t DeviceFree(void *p) { return cudaFree(p); }
};
}
#undef __CUB_CALL
#undef __CUB_BODY
