// The row pass of a separable convolution, with zeros outside the image.
#include <cuda_runtime.h>

#define RADIUS 8
#define ROW_BLOCK 128

__constant__ float taps[2 * RADIUS + 1];

__global__ void convolve_rows(float *dst, const float *src, int width) {
    __shared__ float line[ROW_BLOCK + 2 * RADIUS];
    int tx = threadIdx.x;
    int x = blockIdx.x * ROW_BLOCK + tx;
    src += blockIdx.y * width;
    dst += blockIdx.y * width;

    line[RADIUS + tx] = x < width ? src[x] : 0.0f;
    if (tx < RADIUS) {
        line[tx] = x >= RADIUS ? src[x - RADIUS] : 0.0f;
        line[RADIUS + ROW_BLOCK + tx] = x + ROW_BLOCK < width ? src[x + ROW_BLOCK] : 0.0f;
    }
    __syncthreads();

    if (x < width) {
        float sum = 0.0f;
#pragma unroll
        for (int j = -RADIUS; j <= RADIUS; j++)
            sum += taps[RADIUS - j] * line[RADIUS + tx + j];
        dst[x] = sum;
    }
}
