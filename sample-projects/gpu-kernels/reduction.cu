// A sum for each block, by the naive tree with interleaved addressing.
#include "kernels.h"

template <typename T, int BLOCK>
__global__ void reduce_interleaved(const T *in, T *out, unsigned n) {
    __shared__ T partial[BLOCK];
    unsigned tid = threadIdx.x;
    unsigned i = blockIdx.x * blockDim.x + tid;
    partial[tid] = i < n ? in[i] : 0;
    __syncthreads();

    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        if (tid % (2 * s) == 0)
            partial[tid] += partial[tid + s];
        __syncthreads();
    }
    if (tid == 0)
        out[blockIdx.x] = partial[0];
}

bool run_reduction(int n) {
    const int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *values = (float *)malloc(n * sizeof(float));
    double expected = 0;
    for (int i = 0; i < n; i++)
        expected += values[i] = rand() % 100;

    float *d_in, *d_out;
    CHECK(cudaMalloc((void **)&d_in, n * sizeof(float)));
    CHECK(cudaMalloc((void **)&d_out, blocks * sizeof(float)));
    CHECK(cudaMemcpy(d_in, values, n * sizeof(float), cudaMemcpyHostToDevice));
    reduce_interleaved<float, threads><<<blocks, threads>>>(d_in, d_out, n);
    CHECK(cudaMemcpy(values, d_out, blocks * sizeof(float), cudaMemcpyDeviceToHost));

    double sum = 0;
    for (int b = 0; b < blocks; b++)
        sum += values[b];

    cudaFree(d_in);
    cudaFree(d_out);
    free(values);
    return sum == expected;  // small whole numbers add exactly
}
