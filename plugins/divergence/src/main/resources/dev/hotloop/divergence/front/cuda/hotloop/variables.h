// The built-in variables: threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

__HOTLOOP_NO_LINES_BEGIN
#include <__clang_cuda_builtin_vars.h>
__HOTLOOP_NO_LINES_END

#define __HOTLOOP_CONVERSIONS(name) \
  __HOTLOOP_METHOD __cuda_builtin_##name##_t::operator dim3() const { return {x, y, z}; } \
  __HOTLOOP_METHOD __cuda_builtin_##name##_t::operator uint3() const { return {x, y, z}; }
__HOTLOOP_CONVERSIONS(threadIdx) __HOTLOOP_CONVERSIONS(blockIdx)
__HOTLOOP_CONVERSIONS(blockDim) __HOTLOOP_CONVERSIONS(gridDim)
