// The prelude, included before every .cu file: what nvcc makes visible without an #include.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

// Projects test these macros. 11.8 is the last release that has texture references.
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 11
#define __CUDACC_VER_MINOR__ 8
#define CUDA_VERSION 11080
#define CUDART_VERSION 11080
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include "hotloop/attributes.h"

// The device overloads must be declared before the standard library makes its own constexpr.
__HOTLOOP_NO_LINES_BEGIN
#include <__clang_cuda_math_forward_declares.h>
__HOTLOOP_NO_LINES_END

// Clang's <new>, which <cmath> may include, needs the device-side malloc.
#include <stdio.h>
#include <stdlib.h>
#include "hotloop/libc.h"

#include <assert.h>
#include <cmath>
#include <limits.h>
#include <math.h>
#include <new>
#include <stddef.h>
#include <string.h>
#include <time.h>

#include "hotloop/vectors.h"
#include "hotloop/variables.h"
#include "hotloop/libdevice.h"
#include "hotloop/maths.h"
#include "hotloop/intrinsics.h"
#include "hotloop/atomics.h"
#include "hotloop/warp.h"
#include "hotloop/runtime_types.h"
#include "hotloop/runtime_api.h"
#include "hotloop/textures.h"

#endif
