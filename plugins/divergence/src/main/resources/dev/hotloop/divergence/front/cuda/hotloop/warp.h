// The warp functions: votes, matches, reductions and shuffles. The forms without _sync apply to the active lanes.
#pragma once

__HOTLOOP_DEVICE unsigned __activemask() { return __nvvm_activemask(); }
__HOTLOOP_DEVICE void __syncwarp(unsigned __mask = ~0u) { __nvvm_bar_warp_sync(__mask); }

#define __HOTLOOP_VOTE(R, name) \
  __HOTLOOP_DEVICE R __##name##_sync(unsigned __mask, int __p) { return __nvvm_vote_##name##_sync(__mask, __p); } \
  __HOTLOOP_DEVICE R __##name(int __p) { return __##name##_sync(__activemask(), __p); }
__HOTLOOP_VOTE(int, all) __HOTLOOP_VOTE(int, any) __HOTLOOP_VOTE(int, uni) __HOTLOOP_VOTE(unsigned, ballot)

#define __HOTLOOP_MATCH(T, Bits, width) \
  __HOTLOOP_DEVICE unsigned __match_any_sync(unsigned __mask, T __v) { \
    return __nvvm_match_any_sync_i##width(__mask, __builtin_bit_cast(Bits, __v)); \
  } \
  __HOTLOOP_DEVICE unsigned __match_all_sync(unsigned __mask, T __v, int *__p) { \
    *__p = __match_any_sync(__mask, __v) == __ballot_sync(__mask, 1); \
    return *__p ? __mask : 0; \
  }
__HOTLOOP_MATCH(int, int, 32) __HOTLOOP_MATCH(unsigned, int, 32) __HOTLOOP_MATCH(float, int, 32)
__HOTLOOP_MATCH(long, long long, 64) __HOTLOOP_MATCH(unsigned long, long long, 64)
__HOTLOOP_MATCH(long long, long long, 64) __HOTLOOP_MATCH(unsigned long long, long long, 64)
__HOTLOOP_MATCH(double, long long, 64)

#if __CUDA_ARCH__ >= 800
#define __HOTLOOP_REDUCE(T, name, operation) \
  __HOTLOOP_DEVICE T __reduce_##name##_sync(unsigned __mask, T __v) { return __nvvm_redux_sync_##operation(__v, __mask); }
__HOTLOOP_REDUCE(int, add, add) __HOTLOOP_REDUCE(int, min, min) __HOTLOOP_REDUCE(int, max, max)
__HOTLOOP_REDUCE(unsigned, add, add) __HOTLOOP_REDUCE(unsigned, min, umin) __HOTLOOP_REDUCE(unsigned, max, umax)
__HOTLOOP_REDUCE(unsigned, and, and) __HOTLOOP_REDUCE(unsigned, or, or) __HOTLOOP_REDUCE(unsigned, xor, xor)
#endif

// The last operand of shfl packs the lanes outside a segment with the lane at which a segment ends.
#define __HOTLOOP_SHUFFLE32(name, mode, end, T, kind) \
  __HOTLOOP_DEVICE T name##_sync(unsigned __mask, T __v, int __lane, int __width = 32) { \
    return __nvvm_shfl_sync_##mode##_##kind(__mask, __v, __lane, (32 - __width) << 8 | end); \
  }
#define __HOTLOOP_SHUFFLE64(name, T) \
  __HOTLOOP_DEVICE T name##_sync(unsigned __mask, T __v, int __lane, int __width = 32) { \
    unsigned long long __bits = __builtin_bit_cast(unsigned long long, __v); \
    unsigned long long __low = name##_sync(__mask, (unsigned)__bits, __lane, __width); \
    unsigned long long __high = name##_sync(__mask, (unsigned)(__bits >> 32), __lane, __width); \
    return __builtin_bit_cast(T, __high << 32 | __low); \
  }
#define __HOTLOOP_SHUFFLES(name, mode, end) \
  __HOTLOOP_SHUFFLE32(name, mode, end, int, i32) __HOTLOOP_SHUFFLE32(name, mode, end, unsigned, i32) \
  __HOTLOOP_SHUFFLE32(name, mode, end, float, f32) __HOTLOOP_SHUFFLE64(name, double) \
  __HOTLOOP_SHUFFLE64(name, long) __HOTLOOP_SHUFFLE64(name, unsigned long) \
  __HOTLOOP_SHUFFLE64(name, long long) __HOTLOOP_SHUFFLE64(name, unsigned long long) \
  template <class _T> \
  __HOTLOOP_DEVICE auto name(_T __v, int __lane, int __width = 32) -> decltype(name##_sync(0, __v, 0)) { \
    return name##_sync(__activemask(), __v, __lane, __width); \
  }
__HOTLOOP_SHUFFLES(__shfl, idx, 31) __HOTLOOP_SHUFFLES(__shfl_up, up, 0)
__HOTLOOP_SHUFFLES(__shfl_down, down, 31) __HOTLOOP_SHUFFLES(__shfl_xor, bfly, 31)
