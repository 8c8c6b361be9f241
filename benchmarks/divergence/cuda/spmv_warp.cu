// Sparse matrix times vector, one warp for each row.
#include <cuda_runtime.h>

__global__ void spmv_warp(int rows, const int *__restrict__ first, const int *__restrict__ length,
                          const int *__restrict__ cols, const float *__restrict__ vals,
                          const float *__restrict__ x, float *y) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x & 31;
    if (row < rows) {
        int begin = first[row], end = begin + length[row];
        float sum = 0.0f;
        for (int j = begin + lane; j < end; j += 32)
            sum += vals[j] * x[cols[j]];
        for (int offset = 16; offset > 0; offset /= 2)
            sum += __shfl_down_sync(0xffffffffu, sum, offset);
        if (lane == 0)
            y[row] = sum;
    }
}
