// CUDA's qualifiers as clang attributes, and the qualifiers of the functions in these headers.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __grid_constant__
#define CUDART_CB
#define CUDARTAPI
#define CUDAAPI

// Without debug information of its own, an inlined instruction takes the line of the user's call.
#define __HOTLOOP_METHOD __device__ __forceinline__ __attribute__((nodebug))
#define __HOTLOOP_MEMBER __host__ __HOTLOOP_METHOD
#define __HOTLOOP_DEVICE static __HOTLOOP_METHOD
#define __HOTLOOP_BOTH static __HOTLOOP_MEMBER
#define __HOTLOOP_NO_LINES_BEGIN \
  _Pragma("clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))")
#define __HOTLOOP_NO_LINES_END _Pragma("clang attribute pop")
