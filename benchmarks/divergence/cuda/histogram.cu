// A histogram of bytes, with a private copy for each block in shared memory.
#include <cuda_runtime.h>

#define BINS 256

__global__ void histogram(const unsigned char *data, int n, unsigned *bins) {
    __shared__ unsigned counts[BINS];
    for (int b = threadIdx.x; b < BINS; b += blockDim.x)
        counts[b] = 0;
    __syncthreads();

    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&counts[data[i]], 1u);
    __syncthreads();

    for (int b = threadIdx.x; b < BINS; b += blockDim.x)
        if (counts[b] != 0)
            atomicAdd(&bins[b], counts[b]);
}
