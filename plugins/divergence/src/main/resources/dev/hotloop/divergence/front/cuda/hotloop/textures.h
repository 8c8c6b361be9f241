// Texture references and objects. A fetch is one call of a __hotloop_texture function for each channel.
#pragma once

enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D, cudaTextureType1DLayered = 0xf1,
       cudaTextureType2DLayered };
enum cudaTextureAddressMode {
  cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaResourceType {
  cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear, cudaResourceTypePitch2D
};

typedef unsigned long long cudaTextureObject_t;
struct cudaResourceViewDesc;
struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct { cudaArray_t array; } array;
    struct { void *devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
    struct { void *devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
  } res;
};
struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
};
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
};

// The attribute lets kernels name a texture variable, and makes it a 64-bit handle there.
template <class _T, int _Type = cudaTextureType1D, cudaTextureReadMode _Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  __host__ texture(int = 0, cudaTextureFilterMode = cudaFilterModePoint,
                   cudaTextureAddressMode = cudaAddressModeClamp) {}
};

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *, const cudaResourceDesc *, const cudaTextureDesc *,
                                    const cudaResourceViewDesc *),
    cudaDestroyTextureObject(cudaTextureObject_t),
    cudaBindTexture(size_t *, const textureReference &, const void *, size_t = UINT_MAX),
    cudaBindTexture(size_t *, const textureReference &, const void *, const cudaChannelFormatDesc &, size_t = UINT_MAX),
    cudaBindTexture(size_t *, const textureReference *, const void *, const cudaChannelFormatDesc *, size_t = UINT_MAX),
    cudaBindTexture2D(size_t *, const textureReference &, const void *, size_t, size_t, size_t),
    cudaBindTexture2D(size_t *, const textureReference &, const void *, const cudaChannelFormatDesc &, size_t, size_t,
                      size_t),
    cudaBindTexture2D(size_t *, const textureReference *, const void *, const cudaChannelFormatDesc *, size_t, size_t,
                      size_t),
    cudaBindTextureToArray(const textureReference &, cudaArray_const_t),
    cudaBindTextureToArray(const textureReference &, cudaArray_const_t, const cudaChannelFormatDesc &),
    cudaBindTextureToArray(const textureReference *, cudaArray_const_t, const cudaChannelFormatDesc *),
    cudaUnbindTexture(const textureReference &), cudaUnbindTexture(const textureReference *);

// Each returns the 32 bits of one channel. A layer is passed as the coordinate after the last.
extern "C" {
__device__ __attribute__((pure)) int __hotloop_texture_fetch(cudaTextureObject_t, int __channel, int __x);
__device__ __attribute__((pure)) int __hotloop_texture_sample(cudaTextureObject_t, int __channel, float __x,
                                                              float __y, float __z);
}
__HOTLOOP_DEVICE int __hotloop_channel(cudaTextureObject_t __t, int __c, int __x) {
  return __hotloop_texture_fetch(__t, __c, __x);
}
__HOTLOOP_DEVICE int __hotloop_channel(cudaTextureObject_t __t, int __c, float __x, float __y, float __z) {
  return __hotloop_texture_sample(__t, __c, __x, __y, __z);
}

// Builds a texel from its channels, and names the type that cudaReadModeNormalizedFloat makes of it.
template <class _T> struct __hotloop_texel {
  typedef float normalized;
  template <class... _A> __HOTLOOP_DEVICE _T read(cudaTextureObject_t __t, int __c, _A... __at) {
    int __bits = __hotloop_channel(__t, __c, __at...);
    return __is_same(_T, float) ? (_T)__int_as_float(__bits) : (_T)__bits;
  }
};
#define __HOTLOOP_CHANNEL(c) __hotloop_texel<decltype(__v.x)>::read(__t, c, __at...)
#define __HOTLOOP_TEXEL(name, n, ...) \
  template <> struct __hotloop_texel<name##n> { \
    typedef float##n normalized; \
    template <class... _A> __HOTLOOP_DEVICE name##n read(cudaTextureObject_t __t, int, _A... __at) { \
      name##n __v = {__VA_ARGS__}; \
      return __v; \
    } \
  };
#define __HOTLOOP_TEXELS(name) \
  __HOTLOOP_TEXEL(name, 1, __HOTLOOP_CHANNEL(0)) \
  __HOTLOOP_TEXEL(name, 2, __HOTLOOP_CHANNEL(0), __HOTLOOP_CHANNEL(1)) \
  __HOTLOOP_TEXEL(name, 4, __HOTLOOP_CHANNEL(0), __HOTLOOP_CHANNEL(1), __HOTLOOP_CHANNEL(2), __HOTLOOP_CHANNEL(3))
__HOTLOOP_TEXELS(char) __HOTLOOP_TEXELS(uchar) __HOTLOOP_TEXELS(short) __HOTLOOP_TEXELS(ushort)
__HOTLOOP_TEXELS(int) __HOTLOOP_TEXELS(uint) __HOTLOOP_TEXELS(long) __HOTLOOP_TEXELS(ulong) __HOTLOOP_TEXELS(float)

template <class _T, cudaTextureReadMode> struct __hotloop_read { typedef _T type; };
template <class _T> struct __hotloop_read<_T, cudaReadModeNormalizedFloat> {
  typedef typename __hotloop_texel<_T>::normalized type;
};

#define __HOTLOOP_UNWRAP(...) __VA_ARGS__
#define __HOTLOOP_FETCH(name, parameters, ...) \
  template <class _T> __HOTLOOP_DEVICE _T name(cudaTextureObject_t __t, __HOTLOOP_UNWRAP parameters) { \
    return __hotloop_texel<_T>::read(__t, 0, __VA_ARGS__); \
  } \
  template <class _T> __HOTLOOP_DEVICE void name(_T *__out, cudaTextureObject_t __t, __HOTLOOP_UNWRAP parameters) { \
    *__out = __hotloop_texel<_T>::read(__t, 0, __VA_ARGS__); \
  } \
  template <class _T, int _Type, cudaTextureReadMode _Mode, class _R = typename __hotloop_read<_T, _Mode>::type> \
  __HOTLOOP_DEVICE _R name(texture<_T, _Type, _Mode> __reference, __HOTLOOP_UNWRAP parameters) { \
    cudaTextureObject_t __t; \
    __builtin_memcpy(&__t, &__reference, sizeof __t); \
    return __hotloop_texel<_R>::read(__t, 0, __VA_ARGS__); \
  }
__HOTLOOP_FETCH(tex1Dfetch, (int __x), __x)
__HOTLOOP_FETCH(tex1D, (float __x), __x, 0.f, 0.f)
__HOTLOOP_FETCH(tex2D, (float __x, float __y), __x, __y, 0.f)
__HOTLOOP_FETCH(tex3D, (float __x, float __y, float __z), __x, __y, __z)
__HOTLOOP_FETCH(tex1DLayered, (float __x, int __layer), __x, (float)__layer, 0.f)
__HOTLOOP_FETCH(tex2DLayered, (float __x, float __y, int __layer), __x, __y, (float)__layer)
