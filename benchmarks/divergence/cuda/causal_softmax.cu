// Softmax of attention scores under a causal mask, one warp for each row.
#include <cuda_runtime.h>

__global__ void causal_softmax(float *out, const float *scores, int rows, int length, float scale) {
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    int lane = threadIdx.x;
    if (row >= rows)
        return;
    int position = row % length;
    const float *x = scores + (size_t)row * length;
    float *y = out + (size_t)row * length;

    float top = -3.402823466e38f;
    for (int i = lane; i <= position; i += 32)
        top = fmaxf(top, x[i]);
    for (int mask = 16; mask > 0; mask >>= 1)
        top = fmaxf(top, __shfl_xor_sync(0xffffffffu, top, mask));

    float sum = 0.0f;
    for (int i = lane; i <= position; i += 32)
        sum += expf(scale * (x[i] - top));
    for (int mask = 16; mask > 0; mask >>= 1)
        sum += __shfl_xor_sync(0xffffffffu, sum, mask);

    float norm = 1.0f / sum;
    for (int i = lane; i < length; i += 32)
        y[i] = i <= position ? expf(scale * (x[i] - top)) * norm : 0.0f;
}
