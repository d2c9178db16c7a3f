#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef decltype(nullptr) nullptr_t;
struct alignas(16) max_align_t { char __bytes[32]; };

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)
