// Half precision over _Float16: __half, __half2, their conversions and their arithmetic.
#pragma once

struct __half {
  _Float16 __value;
  __half() = default;
  template <class _T, class = decltype(static_cast<_Float16>(_T()))>
  __HOTLOOP_MEMBER __half(_T __x) : __value(static_cast<_Float16>(__x)) {}
  __HOTLOOP_MEMBER operator float() const { return __value; }
};
struct __align__(4) __half2 { __half x, y; };
typedef __half half;
typedef __half2 half2;

__HOTLOOP_BOTH __half __float2half(float __x) { return __x; }
__HOTLOOP_BOTH __half __float2half_rn(float __x) { return __x; }
__HOTLOOP_BOTH __half __double2half(double __x) { return __x; }
__HOTLOOP_BOTH __half __int2half_rn(int __x) { return __x; }
__HOTLOOP_BOTH float __half2float(__half __x) { return __x; }
__HOTLOOP_BOTH int __half2int_rz(__half __x) { return (int)__x.__value; }
__HOTLOOP_BOTH unsigned short __half_as_ushort(__half __x) { return __builtin_bit_cast(unsigned short, __x); }
__HOTLOOP_BOTH __half __ushort_as_half(unsigned short __x) { return __builtin_bit_cast(__half, __x); }
__HOTLOOP_BOTH __half2 make_half2(__half __x, __half __y) { return {__x, __y}; }
__HOTLOOP_BOTH __half2 __halves2half2(__half __x, __half __y) { return {__x, __y}; }
__HOTLOOP_BOTH __half2 __half2half2(__half __x) { return {__x, __x}; }
__HOTLOOP_BOTH __half2 __float2half2_rn(float __x) { return {__x, __x}; }
__HOTLOOP_BOTH __half2 __floats2half2_rn(float __x, float __y) { return {__x, __y}; }
__HOTLOOP_BOTH __half2 __float22half2_rn(float2 __v) { return {__v.x, __v.y}; }
__HOTLOOP_BOTH float2 __half22float2(__half2 __v) { return {__v.x, __v.y}; }
__HOTLOOP_BOTH __half __low2half(__half2 __v) { return __v.x; }
__HOTLOOP_BOTH __half __high2half(__half2 __v) { return __v.y; }
__HOTLOOP_BOTH float __low2float(__half2 __v) { return __v.x; }
__HOTLOOP_BOTH float __high2float(__half2 __v) { return __v.y; }

#define __HOTLOOP_HALF_ARITHMETIC(name, op) \
  __HOTLOOP_BOTH __half __h##name(__half __a, __half __b) { return __a.__value op __b.__value; } \
  __HOTLOOP_BOTH __half operator op(__half __a, __half __b) { return __h##name(__a, __b); } \
  __HOTLOOP_BOTH __half &operator op##=(__half &__a, __half __b) { return __a = __a op __b; } \
  __HOTLOOP_BOTH __half2 operator op(__half2 __a, __half2 __b) { return {__a.x op __b.x, __a.y op __b.y}; } \
  __HOTLOOP_BOTH __half2 &operator op##=(__half2 &__a, __half2 __b) { return __a = __a op __b; } \
  __HOTLOOP_BOTH __half2 __h##name##2(__half2 __a, __half2 __b) { return __a op __b; }
__HOTLOOP_HALF_ARITHMETIC(add, +) __HOTLOOP_HALF_ARITHMETIC(sub, -)
__HOTLOOP_HALF_ARITHMETIC(mul, *) __HOTLOOP_HALF_ARITHMETIC(div, /)

#define __HOTLOOP_HALF_COMPARISON(name, op) \
  __HOTLOOP_BOTH bool __h##name(__half __a, __half __b) { return __a.__value op __b.__value; } \
  __HOTLOOP_BOTH bool operator op(__half __a, __half __b) { return __h##name(__a, __b); }
__HOTLOOP_HALF_COMPARISON(eq, ==) __HOTLOOP_HALF_COMPARISON(neu, !=) __HOTLOOP_HALF_COMPARISON(lt, <)
__HOTLOOP_HALF_COMPARISON(le, <=) __HOTLOOP_HALF_COMPARISON(gt, >) __HOTLOOP_HALF_COMPARISON(ge, >=)

__HOTLOOP_BOTH bool __hne(__half __a, __half __b) { return __a < __b || __a > __b; }
__HOTLOOP_BOTH bool __hisnan(__half __a) { return __a != __a; }
__HOTLOOP_BOTH __half __hneg(__half __a) { return -__a.__value; }
__HOTLOOP_BOTH __half operator-(__half __a) { return __hneg(__a); }
__HOTLOOP_DEVICE __half __habs(__half __a) { return fabsf(__a); }
__HOTLOOP_DEVICE __half __hmin(__half __a, __half __b) { return fminf(__a, __b); }
__HOTLOOP_DEVICE __half __hmax(__half __a, __half __b) { return fmaxf(__a, __b); }
__HOTLOOP_DEVICE __half __hfma(__half __a, __half __b, __half __c) {
  return __builtin_elementwise_fma(__a.__value, __b.__value, __c.__value);
}
__HOTLOOP_DEVICE __half2 __hfma2(__half2 __a, __half2 __b, __half2 __c) {
  return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}

#define __HOTLOOP_HALF_MATHS(name) __HOTLOOP_DEVICE __half h##name(__half __a) { return name##f(__a); }
__HOTLOOP_HALF_MATHS(sqrt) __HOTLOOP_HALF_MATHS(rsqrt) __HOTLOOP_HALF_MATHS(exp) __HOTLOOP_HALF_MATHS(log)
__HOTLOOP_HALF_MATHS(sin) __HOTLOOP_HALF_MATHS(cos) __HOTLOOP_HALF_MATHS(floor) __HOTLOOP_HALF_MATHS(ceil)

__HOTLOOP_DEVICE __half atomicAdd(__half *__p, __half __v) {
  return __atomic_fetch_add(&__p->__value, __v.__value, __ATOMIC_RELAXED);
}
