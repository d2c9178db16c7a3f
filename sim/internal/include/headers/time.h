#pragma once
#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define TIME_UTC 1

typedef int clockid_t;
struct timespec { time_t tv_sec; long tv_nsec; };
struct timeval { time_t tv_sec; suseconds_t tv_usec; };

__host__ __device__ clock_t clock();
time_t time(time_t *result);
int clock_gettime(clockid_t clock, timespec *result), nanosleep(const timespec *duration, timespec *left);
inline int timespec_get(timespec *result, int base) { return base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, result); }
inline double difftime(time_t end, time_t start) { return end - start; }
