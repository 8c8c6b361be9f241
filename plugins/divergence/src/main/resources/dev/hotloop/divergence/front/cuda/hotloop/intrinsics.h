// Loads and stores with cache hints, funnel shifts, byte dot products and address-space tests.
#pragma once

template <class _T> struct __hotloop_same { typedef _T type; };

#define __HOTLOOP_LOAD(name) template <class _T> __HOTLOOP_DEVICE _T name(const _T *__p) { return *__p; }
__HOTLOOP_LOAD(__ldg) __HOTLOOP_LOAD(__ldca) __HOTLOOP_LOAD(__ldcs) __HOTLOOP_LOAD(__ldlu)
#define __HOTLOOP_STORE(name) \
  template <class _T> __HOTLOOP_DEVICE void name(_T *__p, typename __hotloop_same<_T>::type __v) { *__p = __v; }
__HOTLOOP_STORE(__stwb) __HOTLOOP_STORE(__stcs)

// Those that bypass a cache are how threads signal to each other, so they are volatile.
// A volatile struct cannot be copied, and goes as plain bits.
template <class _T, int = __is_class(_T) ? sizeof(_T) : 0> struct __hotloop_bits { typedef _T type; };
#define __HOTLOOP_BITS(size, ...) \
  template <class _T> struct __hotloop_bits<_T, size> { typedef __VA_ARGS__ __attribute__((may_alias)) type; };
__HOTLOOP_BITS(1, char) __HOTLOOP_BITS(2, short) __HOTLOOP_BITS(4, int) __HOTLOOP_BITS(8, long long)
__HOTLOOP_BITS(16, int __attribute__((vector_size(16))))
#define __HOTLOOP_UNCACHED(load, store) \
  template <class _T> __HOTLOOP_DEVICE _T load(const _T *__p) { \
    typedef typename __hotloop_bits<_T>::type _Bits; \
    _Bits __v = *(const volatile _Bits *)__p; \
    return __builtin_bit_cast(_T, __v); \
  } \
  template <class _T> __HOTLOOP_DEVICE void store(_T *__p, typename __hotloop_same<_T>::type __v) { \
    typedef typename __hotloop_bits<_T>::type _Bits; \
    *(volatile _Bits *)__p = __builtin_bit_cast(_Bits, __v); \
  }
__HOTLOOP_UNCACHED(__ldcg, __stcg) __HOTLOOP_UNCACHED(__ldcv, __stwt)

__HOTLOOP_DEVICE unsigned __funnelshift_lc(unsigned __low, unsigned __high, unsigned __n) {
  return ((unsigned long long)__high << 32 | __low) << umin(__n, 32) >> 32;
}
__HOTLOOP_DEVICE unsigned __funnelshift_rc(unsigned __low, unsigned __high, unsigned __n) {
  return ((unsigned long long)__high << 32 | __low) >> umin(__n, 32);
}
__HOTLOOP_DEVICE unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __n) {
  return __funnelshift_lc(__low, __high, __n & 31);
}
__HOTLOOP_DEVICE unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __n) {
  return __funnelshift_rc(__low, __high, __n & 31);
}

#define __HOTLOOP_DOT(T, V) \
  __HOTLOOP_DEVICE T __dp4a(V __a, V __b, T __c) { \
    return (unsigned)__c + __a.x * __b.x + __a.y * __b.y + __a.z * __b.z + __a.w * __b.w; \
  } \
  __HOTLOOP_DEVICE T __dp4a(T __a, T __b, T __c) { \
    return __dp4a(__builtin_bit_cast(V, __a), __builtin_bit_cast(V, __b), __c); \
  }
__HOTLOOP_DOT(int, char4) __HOTLOOP_DOT(unsigned, uchar4)

__HOTLOOP_DEVICE unsigned __isGlobal(const void *__p) { return __nvvm_isspacep_global(__p); }
__HOTLOOP_DEVICE unsigned __isShared(const void *__p) { return __nvvm_isspacep_shared(__p); }
__HOTLOOP_DEVICE unsigned __isConstant(const void *__p) { return __nvvm_isspacep_const(__p); }
__HOTLOOP_DEVICE unsigned __isLocal(const void *__p) { return __nvvm_isspacep_local(__p); }

__HOTLOOP_DEVICE void __trap() { __builtin_trap(); }
__HOTLOOP_DEVICE void __nanosleep(unsigned) {} // A pause of no length is within what CUDA allows.
