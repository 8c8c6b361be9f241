// The part of the C library that a kernel may call: printf, assert, malloc and free.
#pragma once

extern "C" {
__device__ int printf(const char *, ...); // Clang turns each call into one of vprintf.
__device__ int vprintf(const char *, const char *);
__device__ void *malloc(size_t) __attribute__((nothrow, malloc));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assertfail(const char *, const char *, unsigned, const char *, size_t);
__HOTLOOP_DEVICE void __assert_fail(const char *__text, const char *__file, unsigned __line, const char *__in) {
  __assertfail(__text, __file, __line, __in, 1);
}
}

namespace std {
using ::free;
using ::malloc;
using ::printf;
} // namespace std
