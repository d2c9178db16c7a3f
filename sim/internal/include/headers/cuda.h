// Programs include this by habit. The driver API that it stands for is named as lacking where it is used.
#pragma once
#include <stdint.h>

#define CUDA_VERSION 13000
