// Layer normalisation, one block for each row.
#include <cuda_runtime.h>

#define NORM_BLOCK 256

__device__ float block_total(float v, float *scratch) {
    int tid = threadIdx.x;
    scratch[tid] = v;
    __syncthreads();
    for (int s = NORM_BLOCK / 2; s > 0; s >>= 1) {
        if (tid < s)
            scratch[tid] += scratch[tid + s];
        __syncthreads();
    }
    float total = scratch[0];
    __syncthreads();
    return total;
}

__global__ void layer_norm(float *out, float *means, float *rstds, const float *in, const float *gamma,
                           const float *beta, int width, float epsilon) {
    __shared__ float scratch[NORM_BLOCK];
    const float *x = in + (size_t)blockIdx.x * width;
    float *y = out + (size_t)blockIdx.x * width;

    float sum = 0.0f;
    for (int i = threadIdx.x; i < width; i += NORM_BLOCK)
        sum += x[i];
    float mean = block_total(sum, scratch) / width;

    float squares = 0.0f;
    for (int i = threadIdx.x; i < width; i += NORM_BLOCK)
        squares += (x[i] - mean) * (x[i] - mean);
    float rstd = rsqrtf(block_total(squares, scratch) / width + epsilon);

    if (threadIdx.x == 0) {
        means[blockIdx.x] = mean;
        rstds[blockIdx.x] = rstd;
    }
    for (int i = threadIdx.x; i < width; i += NORM_BLOCK)
        y[i] = (x[i] - mean) * rstd * gamma[i] + beta[i];
}
