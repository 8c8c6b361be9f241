// A sum for each block: a grid-stride loop, then shuffles within and across warps.
#include <cuda_runtime.h>

template <typename T>
__device__ __forceinline__ T warp_total(T v) {
    for (int offset = 16; offset > 0; offset >>= 1)
        v += __shfl_down_sync(0xffffffffu, v, offset);
    return v;
}

template <typename T, int BLOCK>
__global__ void reduce_shuffle(const T *__restrict__ in, T *out, int n) {
    __shared__ T partial[BLOCK / 32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;

    T sum = 0;
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < n; i += BLOCK * gridDim.x)
        sum += in[i];
    sum = warp_total(sum);
    if (lane == 0)
        partial[warp] = sum;
    __syncthreads();

    if (warp == 0) {
        sum = warp_total(lane < BLOCK / 32 ? partial[lane] : T(0));
        if (lane == 0)
            out[blockIdx.x] = sum;
    }
}

template __global__ void reduce_shuffle<float, 256>(const float *, float *, int);
