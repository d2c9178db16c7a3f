// Reading a device_vector's elements one by one from the host is very slow.
#include "timing.h"
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main() {
    thrust::device_vector<int> v(1000, 1);
    int sum = 0;
    timed("v[i], 1,000 times", [&] {
        for (int i = 0; i < 1000; i++) sum += v[i];
    });
    timed("thrust::reduce", [&] { sum += thrust::reduce(v.begin(), v.end()); });
}
