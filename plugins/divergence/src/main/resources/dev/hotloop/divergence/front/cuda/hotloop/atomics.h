// The atomic functions. They are relaxed, as in CUDA; the _block and _system forms give the same IR.
#pragma once

#define __HOTLOOP_ATOMIC(name, T, builtin) \
  __HOTLOOP_DEVICE T name(T *__p, T __v) { return __atomic_##builtin(__p, __v, __ATOMIC_RELAXED); }
#define __HOTLOOP_CAS(scope, T) \
  __HOTLOOP_DEVICE T atomicCAS##scope(T *__p, T __old, T __v) { \
    __atomic_compare_exchange_n(__p, &__old, __v, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return __old; \
  }
#define __HOTLOOP_INTEGER_ATOMICS(scope, T) \
  __HOTLOOP_ATOMIC(atomicAdd##scope, T, fetch_add) __HOTLOOP_ATOMIC(atomicSub##scope, T, fetch_sub) \
  __HOTLOOP_ATOMIC(atomicMin##scope, T, fetch_min) __HOTLOOP_ATOMIC(atomicMax##scope, T, fetch_max) \
  __HOTLOOP_ATOMIC(atomicAnd##scope, T, fetch_and) __HOTLOOP_ATOMIC(atomicOr##scope, T, fetch_or) \
  __HOTLOOP_ATOMIC(atomicXor##scope, T, fetch_xor) __HOTLOOP_ATOMIC(atomicExch##scope, T, exchange_n) \
  __HOTLOOP_CAS(scope, T)
#define __HOTLOOP_ATOMICS(scope) \
  __HOTLOOP_INTEGER_ATOMICS(scope, int) __HOTLOOP_INTEGER_ATOMICS(scope, unsigned) \
  __HOTLOOP_INTEGER_ATOMICS(scope, unsigned long long) __HOTLOOP_CAS(scope, unsigned short) \
  __HOTLOOP_ATOMIC(atomicMin##scope, long long, fetch_min) __HOTLOOP_ATOMIC(atomicMax##scope, long long, fetch_max) \
  __HOTLOOP_ATOMIC(atomicAnd##scope, long long, fetch_and) __HOTLOOP_ATOMIC(atomicOr##scope, long long, fetch_or) \
  __HOTLOOP_ATOMIC(atomicXor##scope, long long, fetch_xor) __HOTLOOP_ATOMIC(atomicAdd##scope, float, fetch_add) \
  /* A template, so that it yields to the version that programs for older GPUs define themselves. */ \
  template <class = void> __HOTLOOP_ATOMIC(atomicAdd##scope, double, fetch_add) \
  __HOTLOOP_DEVICE float atomicExch##scope(float *__p, float __v) { \
    return __int_as_float(atomicExch((int *)__p, __float_as_int(__v))); \
  } \
  __HOTLOOP_DEVICE unsigned atomicInc##scope(unsigned *__p, unsigned __v) { return __uAtomicInc(__p, __v); } \
  __HOTLOOP_DEVICE unsigned atomicDec##scope(unsigned *__p, unsigned __v) { return __uAtomicDec(__p, __v); }
__HOTLOOP_ATOMICS() __HOTLOOP_ATOMICS(_block) __HOTLOOP_ATOMICS(_system)
