// cuRAND's pseudo-random generators, declared only: a kernel that draws from one can be analysed, but not run.
#pragma once

#define __HOTLOOP_GENERATOR(State, words) \
  struct State { unsigned long long __opaque[words]; }; \
  typedef State State##_t; \
  __device__ void curand_init(unsigned long long, unsigned long long, unsigned long long, State *); \
  __device__ void skipahead(unsigned long long, State *); \
  __device__ void skipahead_sequence(unsigned long long, State *); \
  __device__ unsigned curand(State *); \
  __device__ unsigned curand_poisson(State *, double); \
  __device__ float curand_uniform(State *); \
  __device__ double curand_uniform_double(State *); \
  __device__ float curand_normal(State *); \
  __device__ double curand_normal_double(State *); \
  __device__ float2 curand_normal2(State *); \
  __device__ double2 curand_normal2_double(State *); \
  __device__ float curand_log_normal(State *, float, float); \
  __device__ double curand_log_normal_double(State *, double, double);
__HOTLOOP_GENERATOR(curandStateXORWOW, 6)
__HOTLOOP_GENERATOR(curandStateMRG32k3a, 6)
__HOTLOOP_GENERATOR(curandStatePhilox4_32_10, 8)

typedef curandStateXORWOW curandState, curandState_t;

__device__ uint4 curand4(curandStatePhilox4_32_10 *);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *);
__device__ float4 curand_normal4(curandStatePhilox4_32_10 *);
