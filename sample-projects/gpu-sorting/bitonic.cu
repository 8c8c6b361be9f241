// Bitonic sort in shared memory. Each block sorts one segment, whose length is a power of two.
#include "sorting.h"

#define SEGMENT 256

template <typename T>
__device__ inline void exchange(T &a, T &b) {
    T t = a;
    a = b;
    b = t;
}

__global__ void bitonic_sort(int *values) {
    extern __shared__ int segment[];
    unsigned tid = threadIdx.x;
    values += blockIdx.x * blockDim.x;
    segment[tid] = values[tid];
    __syncthreads();

    for (unsigned k = 2; k <= blockDim.x; k *= 2) {
        for (unsigned j = k / 2; j > 0; j /= 2) {
            unsigned partner = tid ^ j;
            if (partner > tid) {
                if ((tid & k) == 0) {
                    if (segment[tid] > segment[partner])
                        exchange(segment[tid], segment[partner]);
                } else {
                    if (segment[tid] < segment[partner])
                        exchange(segment[tid], segment[partner]);
                }
            }
            __syncthreads();
        }
    }
    values[tid] = segment[tid];
}

bool run_bitonic(int segments) {
    int n = segments * SEGMENT;
    int *values = (int *)malloc(n * sizeof(int));
    for (int i = 0; i < n; i++)
        values[i] = rand();

    int *d_values;
    CHECK(cudaMalloc((void **)&d_values, n * sizeof(int)));
    CHECK(cudaMemcpy(d_values, values, n * sizeof(int), cudaMemcpyHostToDevice));
    bitonic_sort<<<segments, SEGMENT, SEGMENT * sizeof(int)>>>(d_values);
    CHECK(cudaMemcpy(values, d_values, n * sizeof(int), cudaMemcpyDeviceToHost));

    bool ok = true;
    for (int i = 1; i < n; i++)
        ok &= i % SEGMENT == 0 || values[i - 1] <= values[i];

    cudaFree(d_values);
    free(values);
    return ok;
}
