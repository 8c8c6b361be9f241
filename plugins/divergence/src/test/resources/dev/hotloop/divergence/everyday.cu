// An ordinary CUDA program that uses a broad sample of the headers, on the host and on the device.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

#include <cooperative_groups.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

namespace cg = cooperative_groups;
using namespace std;

#define CHECK(call) \
  if (cudaError_t e = (call)) { cerr << cudaGetErrorString(e) << endl; exit(1); }

constexpr int BLOCK = 128;
__constant__ float weights[4];
__device__ unsigned finished;
texture<float4, 1, cudaReadModeElementType> points;

template <class T> __device__ __forceinline__ T warpSum(T v) {
  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  return v;
}

template <class T> __global__ void __launch_bounds__(BLOCK) sum(const T *__restrict__ in, T *out, int n) {
  __shared__ T partial[BLOCK / 32];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T v = warpSum(i < n ? __ldg(in + i) : T(0));
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = v;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < BLOCK / 32; w++) v += partial[w];
    atomicAdd(out, v);
    __threadfence();
    atomicInc(&finished, gridDim.x);
  }
}

__global__ void shade(const float *in, float4 *out, int n) {
  int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
  if (i >= n) return;
  float x = in[i], s, c;
  assert(!isnan(x));
  sincosf(x * CUDART_PI_F, &s, &c);
  float r = rsqrtf(fmaf(x, x, 1.0f)) + std::sqrt(fabsf(x)) + __expf(-x) + pow(x, 2.5f);
  out[i] = make_float4(__saturatef(s), max(c, 0.0f), round(r) * weights[i & 3], std::min(x, floorf(r)));
  if (isinf(r)) printf("element %d overflows: %f\n", i, x);
}

__global__ void histogram(const float *in, unsigned *bins, int *largest, int n) {
  extern __shared__ unsigned local[];
  local[threadIdx.x] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned present = __ballot_sync(0xffffffff, i < n);
  if (i < n) {
    int bin = min(abs(__float2int_rn(in[i])), BLOCK - 1);
    unsigned peers = __match_any_sync(present, bin);
    if (__ffs(peers) - 1 == threadIdx.x % 32) atomicAdd_block(&local[bin], __popc(peers));
    atomicMax(largest, 32 - __clz(bin));
  }
  if (__syncthreads_count(i < n) > 0) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

__global__ void pack(const float *in, __half *out) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  float v = in[block.thread_rank()];
  for (int d = tile.size() / 2; d > 0; d /= 2) v = fmaxf(v, tile.shfl_xor(v, d));
  block.sync();
  if (tile.thread_rank() == 0) out[tile.meta_group_rank()] = __hmul(__float2half(v), __float2half(0.5f));
}

__global__ void sample(cudaTextureObject_t image, float *out) {
  float4 p = tex1Dfetch(points, threadIdx.x);
  out[threadIdx.x] = tex2D<float>(image, p.x, p.y);
}

int main() {
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  const int n = min(1000, device.maxThreadsPerBlock);
  vector<float> host(n);
  generate(host.begin(), host.end(), [] { return std::sin(rand() % 100); });

  float *in, *total;
  float4 *colours;
  unsigned *bins;
  int *largest;
  __half *halves;
  CHECK(cudaMalloc(&in, n * sizeof(float)));
  CHECK(cudaMalloc((void **)&colours, n * sizeof(float4)));
  CHECK(cudaMalloc(&halves, BLOCK * sizeof(__half)));
  CHECK(cudaMallocManaged(&total, sizeof(float)));
  CHECK(cudaMallocManaged(&largest, sizeof(int)));
  CHECK(cudaMallocManaged(&bins, BLOCK * sizeof(unsigned)));
  CHECK(cudaMemset(bins, 0, BLOCK * sizeof(unsigned)));
  CHECK(cudaMemcpy(in, host.data(), n * sizeof(float), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpyToSymbol(weights, host.data(), sizeof weights));
  CHECK(cudaBindTexture(0, points, colours, n * sizeof(float4)));
  *total = *largest = 0;

  cudaResourceDesc resource = {cudaResourceTypePitch2D};
  resource.res.pitch2D = {in, cudaCreateChannelDesc<float>(), 8, 8, 8 * sizeof(float)};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t image;
  CHECK(cudaCreateTextureObject(&image, &resource, &sampling, nullptr));

  cudaStream_t stream;
  cudaEvent_t done;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaEventCreate(&done));
  CHECK(cudaFuncSetCacheConfig(shade, cudaFuncCachePreferL1));
  dim3 grid((n + BLOCK - 1) / BLOCK);
  sum<<<grid, BLOCK>>>(in, total, n);
  shade<<<grid, BLOCK>>>(in, colours, n);
  histogram<<<grid, BLOCK, BLOCK * sizeof(unsigned), stream>>>(in, bins, largest, n);
  pack<<<1, BLOCK>>>(in, halves);
  sample<<<1, BLOCK>>>(image, in + BLOCK);
  CHECK(cudaEventRecord(done));
  CHECK(cudaDeviceSynchronize());
  cout << device.name << ": " << *total << ", " << *max_element(bins, bins + BLOCK) << endl;
  return cudaFree(in) == cudaSuccess ? 0 : 1;
}
