// Reductions over a tile, or over the active lanes of a warp. Every member gets the result.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define __HOTLOOP_OPERATION(name, result) \
  template <class _T> struct name { \
    __HOTLOOP_METHOD _T operator()(_T __a, _T __b) const { return result; } \
  };
__HOTLOOP_OPERATION(plus, __a + __b) __HOTLOOP_OPERATION(bit_and, __a & __b)
__HOTLOOP_OPERATION(bit_or, __a | __b) __HOTLOOP_OPERATION(bit_xor, __a ^ __b)
__HOTLOOP_OPERATION(less, __b < __a ? __b : __a) __HOTLOOP_OPERATION(greater, __a < __b ? __b : __a)

template <unsigned _N, class _P, class _T, class _Op>
__HOTLOOP_DEVICE _T reduce(const thread_block_tile<_N, _P> &__g, _T __v, _Op __op) {
#pragma unroll
  for (unsigned __by = _N / 2; __by; __by /= 2) __v = __op(__v, __g.shfl_xor(__v, __by));
  return __v;
}

template <class _T, class _Op> __HOTLOOP_DEVICE _T reduce(const coalesced_group &__g, _T __v, _Op __op) {
#pragma unroll
  for (unsigned __by = 16; __by; __by /= 2) {
    _T __both = __op(__v, __g.shfl_down(__v, __by));
    __v = __g.thread_rank() + __by < __g.size() ? __both : __v;
  }
  return __g.shfl(__v, 0);
}

} // namespace cooperative_groups
