// Sorts each block's keys and values. A key finds its place in a merge by searching the other run.
#include <cuda_runtime.h>

#define SORT_BLOCK 256

template <bool INCLUSIVE>
__device__ int rank_in(const unsigned *run, int length, unsigned key) {
    int lo = 0, hi = length;
    while (lo < hi) {
        int mid = (lo + hi) >> 1;
        if (INCLUSIVE ? run[mid] <= key : run[mid] < key)
            lo = mid + 1;
        else
            hi = mid;
    }
    return lo;
}

__global__ void merge_sort_block(unsigned *keys, int *values, int n) {
    __shared__ unsigned s_key[SORT_BLOCK];
    __shared__ int s_value[SORT_BLOCK];
    int tid = threadIdx.x;
    int i = blockIdx.x * SORT_BLOCK + tid;
    s_key[tid] = i < n ? keys[i] : 0xffffffffu;
    s_value[tid] = i < n ? values[i] : 0;
    __syncthreads();

    for (int width = 1; width < SORT_BLOCK; width <<= 1) {
        unsigned key = s_key[tid];
        int value = s_value[tid];
        int base = tid & ~(2 * width - 1);
        int to = base + (tid & (width - 1));
        if (tid & width)
            to += rank_in<true>(s_key + base, width, key);
        else
            to += rank_in<false>(s_key + base + width, width, key);
        __syncthreads();
        s_key[to] = key;
        s_value[to] = value;
        __syncthreads();
    }
    if (i < n) {
        keys[i] = s_key[tid];
        values[i] = s_value[tid];
    }
}
