// Complex numbers as pairs: x is the real part, and y the imaginary one.
#pragma once

// The functions for float end in f.
#define __HOTLOOP_COMPLEX(C, T, f) \
  typedef T##2 C; \
  __HOTLOOP_BOTH C make_##C(T __re, T __im) { return {__re, __im}; } \
  __HOTLOOP_BOTH T cuCreal##f(C __a) { return __a.x; } \
  __HOTLOOP_BOTH T cuCimag##f(C __a) { return __a.y; } \
  __HOTLOOP_BOTH T cuCabs##f(C __a) { return hypot##f(__a.x, __a.y); } \
  __HOTLOOP_BOTH C cuConj##f(C __a) { return {__a.x, -__a.y}; } \
  __HOTLOOP_BOTH C cuCadd##f(C __a, C __b) { return {__a.x + __b.x, __a.y + __b.y}; } \
  __HOTLOOP_BOTH C cuCsub##f(C __a, C __b) { return {__a.x - __b.x, __a.y - __b.y}; } \
  __HOTLOOP_BOTH C cuCmul##f(C __a, C __b) { \
    return {__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x}; \
  } \
  __HOTLOOP_BOTH C cuCfma##f(C __a, C __b, C __c) { return cuCadd##f(cuCmul##f(__a, __b), __c); } \
  /* By way of the divisor's direction, so that no square overflows. */ \
  __HOTLOOP_BOTH C cuCdiv##f(C __a, C __b) { \
    T __length = cuCabs##f(__b); \
    C __turned = cuCmul##f(__a, {__b.x / __length, -__b.y / __length}); \
    return {__turned.x / __length, __turned.y / __length}; \
  }
__HOTLOOP_COMPLEX(cuFloatComplex, float, f)
__HOTLOOP_COMPLEX(cuDoubleComplex, double, )

typedef cuFloatComplex cuComplex;
__HOTLOOP_BOTH cuComplex make_cuComplex(float __re, float __im) { return {__re, __im}; }
__HOTLOOP_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __a) { return {__a.x, __a.y}; }
__HOTLOOP_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __a) { return {(float)__a.x, (float)__a.y}; }
