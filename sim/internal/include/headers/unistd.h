#pragma once
#include <time.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

inline int usleep(useconds_t micros) {
    timespec duration = {micros / 1000000, micros % 1000000 * 1000L};
    return nanosleep(&duration, 0);
}

inline unsigned sleep(unsigned seconds) {
    timespec duration = {seconds, 0};
    return nanosleep(&duration, 0);
}
