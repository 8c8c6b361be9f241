// The __nv_ functions: inline where LLVM has the operation, otherwise external and free of side effects.
#pragma once

#pragma push_macro("__device__")
#undef __device__
#define __device__ __attribute__((device, const))
#include <__clang_cuda_libdevice_declares.h>
#pragma pop_macro("__device__")

// Those that take pointers must not be const, so they are defined under other names.
#define __nv_sincos __hotloop_sincos
#define __nv_sincosf __hotloop_sincosf
#define __nv_sincospi __hotloop_sincospi
#define __nv_sincospif __hotloop_sincospif
#define __nv_fast_sincosf __hotloop_fast_sincosf
#define __nv_frexp __hotloop_frexp
#define __nv_frexpf __hotloop_frexpf
#define __nv_modf __hotloop_modf
#define __nv_modff __hotloop_modff
#define __nv_remquo __hotloop_remquo
#define __nv_remquof __hotloop_remquof
#define __nv_norm __hotloop_norm
#define __nv_normf __hotloop_normf
#define __nv_rnorm __hotloop_rnorm
#define __nv_rnormf __hotloop_rnormf

#define __HOTLOOP_NV(R, name, parameters, ...) __HOTLOOP_METHOD R __nv_##name parameters { return __VA_ARGS__; }
#define __HOTLOOP_NV1(R, name, T, ...) __HOTLOOP_NV(R, name, (T __a), __VA_ARGS__)
#define __HOTLOOP_NV2(R, name, T, ...) __HOTLOOP_NV(R, name, (T __a, T __b), __VA_ARGS__)

// Integers.
#define __HOTLOOP_MIN_MAX(prefix, T) \
  __HOTLOOP_NV2(T, prefix##min, T, __builtin_elementwise_min(__a, __b)) \
  __HOTLOOP_NV2(T, prefix##max, T, __builtin_elementwise_max(__a, __b))
__HOTLOOP_MIN_MAX(, int) __HOTLOOP_MIN_MAX(u, unsigned)
__HOTLOOP_MIN_MAX(ll, long long) __HOTLOOP_MIN_MAX(ull, unsigned long long)
__HOTLOOP_NV1(int, abs, int, __builtin_elementwise_abs(__a))
__HOTLOOP_NV1(long long, llabs, long long, __builtin_elementwise_abs(__a))
__HOTLOOP_NV1(int, popc, unsigned, __builtin_popcount(__a))
__HOTLOOP_NV1(int, popcll, unsigned long long, __builtin_popcountll(__a))
__HOTLOOP_NV1(int, clz, int, __a ? __builtin_clz(__a) : 32)
__HOTLOOP_NV1(int, clzll, long long, __a ? __builtin_clzll(__a) : 64)
__HOTLOOP_NV1(int, ffs, int, __builtin_ffs(__a))
__HOTLOOP_NV1(int, ffsll, long long, __builtin_ffsll(__a))
__HOTLOOP_NV1(int, brev, int, __builtin_bitreverse32(__a))
__HOTLOOP_NV1(long long, brevll, long long, __builtin_bitreverse64(__a))
__HOTLOOP_NV2(int, mul24, int, (unsigned)((int)((unsigned)__a << 8) >> 8) * ((int)((unsigned)__b << 8) >> 8))
__HOTLOOP_NV2(unsigned, umul24, unsigned, (__a & 0xffffff) * (__b & 0xffffff))
__HOTLOOP_NV2(int, mulhi, int, (long long)__a * __b >> 32)
__HOTLOOP_NV2(unsigned, umulhi, unsigned, (unsigned long long)__a * __b >> 32)
__HOTLOOP_NV2(int, hadd, int, ((long long)__a + __b) >> 1)
__HOTLOOP_NV2(int, rhadd, int, ((long long)__a + __b + 1) >> 1)
__HOTLOOP_NV2(int, uhadd, unsigned, ((long long)__a + __b) >> 1)
__HOTLOOP_NV2(unsigned, urhadd, unsigned, ((long long)__a + __b + 1) >> 1)
__HOTLOOP_NV(int, sad, (int __a, int __b, int __c), (unsigned)__nv_max(__a, __b) - __nv_min(__a, __b) + __c)
__HOTLOOP_NV(unsigned, usad, (unsigned __a, unsigned __b, unsigned __c),
             __nv_umax(__a, __b) - __nv_umin(__a, __b) + __c)

// In 32-bit halves, so that no integer in the IR is wider than 64 bits.
__HOTLOOP_METHOD unsigned long long __nv_umul64hi(unsigned long long __a, unsigned long long __b) {
  unsigned long long __al = (unsigned)__a, __ah = __a >> 32, __bl = (unsigned)__b, __bh = __b >> 32;
  unsigned long long __middle = __ah * __bl + (__al * __bl >> 32);
  return __ah * __bh + (__middle >> 32) + ((__al * __bh + (unsigned)__middle) >> 32);
}
__HOTLOOP_NV2(long long, mul64hi, long long, __nv_umul64hi(__a, __b) - (__a >> 63 & __b) - (__b >> 63 & __a))

__HOTLOOP_DEVICE unsigned __hotloop_byte(unsigned __low, unsigned __high, int __index) {
  return ((unsigned long long)__high << 32 | __low) >> 8 * (__index & 7) & 255;
}
__HOTLOOP_NV(int, byte_perm, (int __a, int __b, int __s),
             __hotloop_byte(__a, __b, __s) | __hotloop_byte(__a, __b, __s >> 4) << 8 |
             __hotloop_byte(__a, __b, __s >> 8) << 16 | __hotloop_byte(__a, __b, __s >> 12) << 24)

// Bit casts.
__HOTLOOP_NV1(int, float_as_int, float, __builtin_bit_cast(int, __a))
__HOTLOOP_NV1(unsigned, float_as_uint, float, __builtin_bit_cast(unsigned, __a))
__HOTLOOP_NV1(float, int_as_float, int, __builtin_bit_cast(float, __a))
__HOTLOOP_NV1(float, uint_as_float, unsigned, __builtin_bit_cast(float, __a))
__HOTLOOP_NV1(unsigned long long, double_as_longlong, double, __builtin_bit_cast(unsigned long long, __a))
__HOTLOOP_NV1(double, longlong_as_double, long long, __builtin_bit_cast(double, __a))
__HOTLOOP_NV1(int, double2hiint, double, __nv_double_as_longlong(__a) >> 32)
__HOTLOOP_NV1(int, double2loint, double, __nv_double_as_longlong(__a))
__HOTLOOP_NV2(double, hiloint2double, int, __nv_longlong_as_double((unsigned long long)__a << 32 | (unsigned)__b))

// Conversions between the floating type T, whose C functions end in f, and the integer type I.
#define __HOTLOOP_CONVERT(T, f, name, I) \
  __HOTLOOP_NV1(I, T##2##name##_rz, T, (I)__a) \
  __HOTLOOP_NV1(I, T##2##name##_rn, T, (I)__builtin_rint##f(__a)) \
  __HOTLOOP_NV1(I, T##2##name##_rd, T, (I)__builtin_floor##f(__a)) \
  __HOTLOOP_NV1(I, T##2##name##_ru, T, (I)__builtin_ceil##f(__a)) \
  __HOTLOOP_NV1(T, name##2##T##_rn, I, (T)__a)

// What float and double share. C's names end in f, and CUDA's rounded operations start with p.
#define __HOTLOOP_FLOATING(T, f, p) \
  __HOTLOOP_CONVERT(T, f, int, int) __HOTLOOP_CONVERT(T, f, uint, unsigned) \
  __HOTLOOP_CONVERT(T, f, ll, long long) __HOTLOOP_CONVERT(T, f, ull, unsigned long long) \
  __HOTLOOP_NV1(T, fabs##f, T, __builtin_fabs##f(__a)) \
  __HOTLOOP_NV1(T, floor##f, T, __builtin_floor##f(__a)) \
  __HOTLOOP_NV1(T, ceil##f, T, __builtin_ceil##f(__a)) \
  __HOTLOOP_NV1(T, trunc##f, T, __builtin_trunc##f(__a)) \
  __HOTLOOP_NV1(T, round##f, T, __builtin_round##f(__a)) \
  __HOTLOOP_NV1(T, rint##f, T, __builtin_rint##f(__a)) \
  __HOTLOOP_NV1(T, nearbyint##f, T, __builtin_rint##f(__a)) \
  __HOTLOOP_NV1(long long, llrint##f, T, (long long)__builtin_rint##f(__a)) \
  __HOTLOOP_NV1(long long, llround##f, T, (long long)__builtin_round##f(__a)) \
  __HOTLOOP_NV1(T, sqrt##f, T, __builtin_elementwise_sqrt(__a)) \
  __HOTLOOP_NV1(T, rsqrt##f, T, __nvvm_rsqrt_approx_##p(__a)) \
  __HOTLOOP_NV2(T, fmin##f, T, __builtin_fmin##f(__a, __b)) \
  __HOTLOOP_NV2(T, fmax##f, T, __builtin_fmax##f(__a, __b)) \
  __HOTLOOP_NV2(T, fdim##f, T, __a <= __b ? 0 : __a - __b) \
  __HOTLOOP_NV2(T, copysign##f, T, __builtin_copysign##f(__a, __b)) \
  __HOTLOOP_NV(T, fma##f, (T __a, T __b, T __c), __builtin_elementwise_fma(__a, __b, __c)) \
  __HOTLOOP_NV(T, fma##f##_rn, (T __a, T __b, T __c), __builtin_elementwise_fma(__a, __b, __c)) \
  __HOTLOOP_NV2(T, p##add_rn, T, __a + __b) \
  __HOTLOOP_NV2(T, p##sub_rn, T, __a - __b) \
  __HOTLOOP_NV2(T, p##mul_rn, T, __a * __b) \
  __HOTLOOP_NV2(T, p##div_rn, T, __a / __b) \
  __HOTLOOP_NV1(T, p##rcp_rn, T, 1 / __a) \
  __HOTLOOP_NV1(T, p##sqrt_rn, T, __builtin_elementwise_sqrt(__a)) \
  __HOTLOOP_NV1(int, isnan##p, T, __a != __a) \
  __HOTLOOP_NV1(int, isinf##p, T, __builtin_fabs##f(__a) == __builtin_inf##f()) \
  __HOTLOOP_NV1(int, signbit##p, T, __builtin_signbit(__a)) \
  __HOTLOOP_DEVICE void __nv_sincos##f(T __a, T *__s, T *__c) { *__s = __nv_sin##f(__a), *__c = __nv_cos##f(__a); } \
  __HOTLOOP_DEVICE void __nv_sincospi##f(T __a, T *__s, T *__c) { \
    *__s = __nv_sinpi##f(__a), *__c = __nv_cospi##f(__a); \
  } \
  __HOTLOOP_DEVICE T __nv_frexp##f(T __a, int *__e) { \
    *__e = __a != 0 && __builtin_isfinite(__a) ? __nv_ilogb##f(__a) + 1 : 0; \
    return __nv_ldexp##f(__a, -*__e); \
  } \
  __HOTLOOP_DEVICE T __nv_modf##f(T __a, T *__whole) { \
    *__whole = __builtin_trunc##f(__a); \
    return __builtin_copysign##f(__nv_isinf##p(__a) ? 0 : __a - *__whole, __a); \
  } \
  __HOTLOOP_DEVICE T __nv_remquo##f(T __a, T __b, int *__q) { \
    T __r = __nv_remainder##f(__a, __b); \
    *__q = __r != __r ? 0 : (int)__builtin_rint##f(__nv_fmod##f(__a, 8 * __b) / __b - __r / __b) % 8; \
    return __r; \
  } \
  __HOTLOOP_DEVICE T __nv_norm##f(int __n, const T *__v) { \
    T __length = 0; \
    for (int __i = 0; __i < __n; __i++) __length = __nv_hypot##f(__length, __v[__i]); \
    return __length; \
  } \
  __HOTLOOP_DEVICE T __nv_rnorm##f(int __n, const T *__v) { return 1 / __nv_norm##f(__n, __v); }
__HOTLOOP_FLOATING(float, f, f)
__HOTLOOP_FLOATING(double, , d)

__HOTLOOP_NV1(int, finitef, float, __builtin_fabsf(__a) < __builtin_inff())
__HOTLOOP_NV1(int, isfinited, double, __builtin_fabs(__a) < __builtin_inf())
__HOTLOOP_NV1(float, double2float_rn, double, (float)__a)
__HOTLOOP_NV1(float, frsqrt_rn, float, 1 / __nv_sqrtf(__a))
__HOTLOOP_NV1(float, saturatef, float, __builtin_fminf(__builtin_fmaxf(__a, 0), 1))
__HOTLOOP_NV2(float, fast_fdividef, float, __nvvm_div_approx_f(__a, __b))
__HOTLOOP_NV(float, fmaf_ieee_rn, (float __a, float __b, float __c), __nv_fmaf(__a, __b, __c))
__HOTLOOP_DEVICE void __nv_fast_sincosf(float __a, float *__s, float *__c) {
  *__s = __nv_fast_sinf(__a), *__c = __nv_fast_cosf(__a);
}
