// The maths library and the arithmetic intrinsics: clang's wrappers over libdevice.h, and CUDA's overloads.
#pragma once

// Clang's versions of these use instructions that sm_70 lacks, or assembly, so they are moved aside.
#define __all __hotloop_unused_all
#define __any __hotloop_unused_any
#define __ballot __hotloop_unused_ballot
#define __trap __hotloop_unused_trap
__HOTLOOP_NO_LINES_BEGIN
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
__HOTLOOP_NO_LINES_END
#undef __all
#undef __any
#undef __ballot
#undef __trap

// The overloads below are templates so that a function of the same name, the user's or libc's, wins.
#define __HOTLOOP_YIELDING template <class = void>

__HOTLOOP_YIELDING int min(int, int);
__HOTLOOP_YIELDING int max(int, int);
#define __HOTLOOP_EXTREMES(R, A, B, low, high) \
  __HOTLOOP_YIELDING __HOTLOOP_BOTH R min(A __a, B __b) { return __builtin_##low((R)__a, (R)__b); } \
  __HOTLOOP_YIELDING __HOTLOOP_BOTH R max(A __a, B __b) { return __builtin_##high((R)__a, (R)__b); }
#define __HOTLOOP_INTEGER_EXTREMES(R, A, B) __HOTLOOP_EXTREMES(R, A, B, elementwise_min, elementwise_max)
#define __HOTLOOP_UNSIGNED_EXTREMES(T) \
  __HOTLOOP_INTEGER_EXTREMES(unsigned T, unsigned T, unsigned T) \
  __HOTLOOP_INTEGER_EXTREMES(unsigned T, T, unsigned T) __HOTLOOP_INTEGER_EXTREMES(unsigned T, unsigned T, T)
__HOTLOOP_UNSIGNED_EXTREMES(int) __HOTLOOP_UNSIGNED_EXTREMES(long) __HOTLOOP_UNSIGNED_EXTREMES(long long)
__HOTLOOP_INTEGER_EXTREMES(long, long, long) __HOTLOOP_INTEGER_EXTREMES(long long, long long, long long)
__HOTLOOP_EXTREMES(float, float, float, fminf, fmaxf) __HOTLOOP_EXTREMES(double, double, double, fmin, fmax)
__HOTLOOP_EXTREMES(double, float, double, fmin, fmax) __HOTLOOP_EXTREMES(double, double, float, fmin, fmax)

// CUDA's additions to <math.h> have float overloads, and the host may call them too.
#define __HOTLOOP_EXTRA_MATHS(name) \
  __HOTLOOP_YIELDING double name(double); \
  __HOTLOOP_YIELDING float name##f(float); \
  __HOTLOOP_YIELDING __HOTLOOP_BOTH float name(float __a) { return name##f(__a); }
__HOTLOOP_EXTRA_MATHS(rsqrt) __HOTLOOP_EXTRA_MATHS(rcbrt) __HOTLOOP_EXTRA_MATHS(sinpi) __HOTLOOP_EXTRA_MATHS(cospi)
__HOTLOOP_EXTRA_MATHS(erfinv) __HOTLOOP_EXTRA_MATHS(erfcinv) __HOTLOOP_EXTRA_MATHS(erfcx)
__HOTLOOP_EXTRA_MATHS(normcdf) __HOTLOOP_EXTRA_MATHS(normcdfinv)
__HOTLOOP_YIELDING __HOTLOOP_DEVICE float exp10(float __a) { return exp10f(__a); }
__HOTLOOP_YIELDING __HOTLOOP_BOTH void sincos(float __a, float *__s, float *__c) { sincosf(__a, __s, __c); }
__HOTLOOP_YIELDING __HOTLOOP_DEVICE void sincospi(float __a, float *__s, float *__c) { sincospif(__a, __s, __c); }
__HOTLOOP_YIELDING __HOTLOOP_DEVICE float saturate(float __a) { return __saturatef(__a); }
__HOTLOOP_DEVICE double nan(const char *) { return __builtin_nan(""); }
__HOTLOOP_DEVICE float nanf(const char *) { return __builtin_nanf(""); }

// Clang declares these float overloads and leaves their bodies to the toolkit.
#define __HOTLOOP_FLOAT1(R, name) __HOTLOOP_DEVICE R name(float __a) { return name##f(__a); }
#define __HOTLOOP_FLOAT2(name, B) __HOTLOOP_DEVICE float name(float __a, B __b) { return name##f(__a, __b); }
__HOTLOOP_FLOAT1(float, acosh) __HOTLOOP_FLOAT1(float, asinh) __HOTLOOP_FLOAT1(float, atanh)
__HOTLOOP_FLOAT1(float, cbrt) __HOTLOOP_FLOAT1(float, erf) __HOTLOOP_FLOAT1(float, erfc)
__HOTLOOP_FLOAT1(float, exp2) __HOTLOOP_FLOAT1(float, expm1) __HOTLOOP_FLOAT1(float, lgamma)
__HOTLOOP_FLOAT1(float, log1p) __HOTLOOP_FLOAT1(float, log2) __HOTLOOP_FLOAT1(float, logb)
__HOTLOOP_FLOAT1(float, nearbyint) __HOTLOOP_FLOAT1(float, rint) __HOTLOOP_FLOAT1(float, round)
__HOTLOOP_FLOAT1(float, tgamma) __HOTLOOP_FLOAT1(float, trunc) __HOTLOOP_FLOAT1(int, ilogb)
__HOTLOOP_FLOAT1(long, lrint) __HOTLOOP_FLOAT1(long, lround)
__HOTLOOP_FLOAT1(long long, llrint) __HOTLOOP_FLOAT1(long long, llround)
__HOTLOOP_FLOAT2(copysign, float) __HOTLOOP_FLOAT2(fdim, float) __HOTLOOP_FLOAT2(fmax, float)
__HOTLOOP_FLOAT2(fmin, float) __HOTLOOP_FLOAT2(hypot, float) __HOTLOOP_FLOAT2(nextafter, float)
__HOTLOOP_FLOAT2(remainder, float) __HOTLOOP_FLOAT2(scalbn, int) __HOTLOOP_FLOAT2(scalbln, long)
__HOTLOOP_DEVICE float fma(float __a, float __b, float __c) { return fmaf(__a, __b, __c); }
__HOTLOOP_DEVICE float remquo(float __a, float __b, int *__q) { return remquof(__a, __b, __q); }
