// The algorithms that only read.
#pragma once
#include <bits/algobase.h>

namespace std {
template <class It, class F> F for_each(It first, It last, F f) {
    for (; first != last; ++first) f(*first);
    return f;
}
template <class It, class Size, class F> It for_each_n(It first, Size count, F f) {
    for (ptrdiff_t n = count; n > 0; n--, (void)++first) f(*first);
    return first;
}
template <class It, class Test> It find_if_not(It first, It last, Test test) {
    while (first != last && test(*first)) ++first;
    return first;
}
template <class It, class Test> bool all_of(It first, It last, Test test) { return std::find_if_not(first, last, test) == last; }
template <class It, class Test> bool none_of(It first, It last, Test test) { return std::find_if(first, last, test) == last; }
template <class It, class Test> bool any_of(It first, It last, Test test) { return !std::none_of(first, last, test); }
template <class It, class Test> ptrdiff_t count_if(It first, It last, Test test) {
    ptrdiff_t n = 0;
    for (; first != last; ++first)
        if (test(*first)) n++;
    return n;
}

// The test of being the same as one value.
template <class T, class Same = __equal> struct __same_as {
    const T &value;
    Same same;
    template <class U> bool operator()(U &&other) { return same(other, value); }
};
template <class It, class T> ptrdiff_t count(It first, It last, const T &value) { return std::count_if(first, last, __same_as<T>{value}); }

template <class It, class Same = __equal> It adjacent_find(It first, It last, Same same = Same()) {
    if (first == last) return last;
    for (It next = first; ++next != last; first = next)
        if (same(*first, *next)) return first;
    return last;
}
template <class A, class B, class Same = __equal> A find_first_of(A first, A last, B among, B amongLast, Same same = Same()) {
    for (; first != last; ++first)
        for (B it = among; it != amongLast; ++it)
            if (same(*first, *it)) return first;
    return last;
}
template <class A, class B, class Same = __equal> A search(A first, A last, B part, B partLast, Same same = Same()) {
    for (;; ++first) {
        pair<A, B> stop = std::mismatch(first, last, part, partLast, same);
        if (stop.second == partLast) return first;
        if (stop.first == last) return last;
    }
}
template <class A, class B, class Same = __equal> A find_end(A first, A last, B part, B partLast, Same same = Same()) {
    A found = last;
    while (part != partLast && (first = std::search(first, last, part, partLast, same)) != last) found = first++;
    return found;
}
template <class It, class Size, class T, class Same = __equal> It search_n(It first, It last, Size count, const T &value, Same same = Same()) {
    It start = first;
    for (ptrdiff_t run = 0; run < ptrdiff_t(count);) {
        if (first == last) return last;
        if (same(*first++, value)) run++;
        else run = 0, start = first;
    }
    return start;
}

template <class A, class B, class Same> bool is_permutation(A first, A last, B other, B otherLast, Same same) {
    if (std::distance(first, last) != std::distance(other, otherLast)) return false;
    for (A it = first; it != last; ++it) {
        __same_as<__value_of<A>, Same> test{*it, same};
        if (std::count_if(first, last, test) != std::count_if(other, otherLast, test)) return false;
    }
    return true;
}
template <class A, class B> bool is_permutation(A first, A last, B other, B otherLast) {
    return std::is_permutation(first, last, other, otherLast, __equal());
}
template <class A, class B, class Same = __equal> bool is_permutation(A first, A last, B other, Same same = Same()) {
    return std::is_permutation(first, last, other, std::next(other, std::distance(first, last)), same);
}

template <class It, class Less = __less> constexpr It min_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*first, *best)) best = first;
    return best;
}
template <class It, class Less = __less> constexpr It max_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*best, *first)) best = first;
    return best;
}
template <class It, class Less = __less> constexpr pair<It, It> minmax_element(It first, It last, Less less = Less()) {
    It least = first, most = first;
    if (first != last)
        while (++first != last) {
            if (less(*first, *least)) least = first;
            else if (!less(*first, *most)) most = first;
        }
    return {least, most};
}
template <class T> constexpr T min(initializer_list<T> list) { return *std::min_element(list.begin(), list.end()); }
template <class T> constexpr T max(initializer_list<T> list) { return *std::max_element(list.begin(), list.end()); }
template <class T, class Less> constexpr T min(initializer_list<T> list, Less less) { return *std::min_element(list.begin(), list.end(), less); }
template <class T, class Less> constexpr T max(initializer_list<T> list, Less less) { return *std::max_element(list.begin(), list.end(), less); }
template <class T, class Less = __less> constexpr pair<const T &, const T &> minmax(const T &a, const T &b, Less less = Less()) {
    if (less(b, a)) return {b, a};
    return {a, b};
}
template <class T, class Less = __less> constexpr pair<T, T> minmax(initializer_list<T> list, Less less = Less()) {
    pair<const T *, const T *> ends = std::minmax_element(list.begin(), list.end(), less);
    return {*ends.first, *ends.second};
}
template <class T, class Less = __less> constexpr const T &clamp(const T &value, const T &low, const T &high, Less less = Less()) {
    return less(value, low) ? low : less(high, value) ? high : value;
}

template <class It, class Test> It partition_point(It first, It last, Test test) {
    for (ptrdiff_t n = std::distance(first, last); n > 0;) {
        It middle = std::next(first, n / 2);
        if (test(*middle)) first = ++middle, n -= n / 2 + 1;
        else n /= 2;
    }
    return first;
}
template <class It, class Test> bool is_partitioned(It first, It last, Test test) {
    first = std::find_if_not(first, last, test);
    return first == last || std::none_of(++first, last, test);
}
// a <= b, as told by a <.
template <class Less> struct __not_after {
    Less &less;
    template <class A, class B> bool operator()(A &&a, B &&b) const { return !less(b, a); }
};
template <class It, class T, class Less = __less> It upper_bound(It first, It last, const T &value, Less less = Less()) {
    return std::lower_bound(first, last, value, __not_after<Less>{less});
}
template <class It, class T, class Less = __less> pair<It, It> equal_range(It first, It last, const T &value, Less less = Less()) {
    first = std::lower_bound(first, last, value, less);
    return {first, std::upper_bound(first, last, value, less)};
}
template <class It, class T, class Less = __less> bool binary_search(It first, It last, const T &value, Less less = Less()) {
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}
template <class It, class Less = __less> It is_sorted_until(It first, It last, Less less = Less()) {
    if (first == last) return last;
    for (It next = first; ++next != last; first = next)
        if (less(*next, *first)) return next;
    return last;
}
template <class It, class Less = __less> bool is_sorted(It first, It last, Less less = Less()) {
    return std::is_sorted_until(first, last, less) == last;
}
template <class A, class B, class Less = __less> bool includes(A first, A last, B part, B partLast, Less less = Less()) {
    for (; part != partLast; ++first) {
        if (first == last || less(*part, *first)) return false;
        if (!less(*first, *part)) ++part;
    }
    return true;
}
// libstdc++'s own, which contest code relies on.
template <class T> T __gcd(T a, T b) { return b == 0 ? a : std::__gcd<T>(b, a % b); }
}
