// The pieces of <algorithm> and <utility> that reach every .cu file through <cmath>.
#pragma once

namespace std {
template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T> void swap(T &a, T &b) {
    T held = a;
    a = b;
    b = held;
}
}
