// The vector types (char1 to double4, and dim3) and their make_ functions.
#pragma once

#define __HOTLOOP_VECTORS(name, T) \
  struct name##1 { T x; }; \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; }; \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  __HOTLOOP_BOTH name##1 make_##name##1(T __x) { return {__x}; } \
  __HOTLOOP_BOTH name##2 make_##name##2(T __x, T __y) { return {__x, __y}; } \
  __HOTLOOP_BOTH name##3 make_##name##3(T __x, T __y, T __z) { return {__x, __y, __z}; } \
  __HOTLOOP_BOTH name##4 make_##name##4(T __x, T __y, T __z, T __w) { return {__x, __y, __z, __w}; }
__HOTLOOP_VECTORS(char, signed char) __HOTLOOP_VECTORS(uchar, unsigned char)
__HOTLOOP_VECTORS(short, short) __HOTLOOP_VECTORS(ushort, unsigned short)
__HOTLOOP_VECTORS(int, int) __HOTLOOP_VECTORS(uint, unsigned)
__HOTLOOP_VECTORS(long, long) __HOTLOOP_VECTORS(ulong, unsigned long)
__HOTLOOP_VECTORS(longlong, long long) __HOTLOOP_VECTORS(ulonglong, unsigned long long)
__HOTLOOP_VECTORS(float, float) __HOTLOOP_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  __HOTLOOP_MEMBER constexpr dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
  __HOTLOOP_MEMBER constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  __HOTLOOP_MEMBER constexpr operator uint3() const { return {x, y, z}; }
};
