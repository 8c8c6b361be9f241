// Work-efficient exclusive scan of 2 * blockDim.x elements a block.
#include <cuda_runtime.h>

__global__ void scan_blelloch(int *out, int *block_sums, const int *in, int n) {
    extern __shared__ int scan_tree[];
    int tid = threadIdx.x;
    int size = 2 * blockDim.x;
    int lo = blockIdx.x * size + tid, hi = lo + blockDim.x;
    scan_tree[tid] = lo < n ? in[lo] : 0;
    scan_tree[tid + blockDim.x] = hi < n ? in[hi] : 0;

    int offset = 1;
    for (int d = size >> 1; d > 0; d >>= 1) {
        __syncthreads();
        if (tid < d)
            scan_tree[offset * (2 * tid + 2) - 1] += scan_tree[offset * (2 * tid + 1) - 1];
        offset <<= 1;
    }
    if (tid == 0) {
        block_sums[blockIdx.x] = scan_tree[size - 1];
        scan_tree[size - 1] = 0;
    }
    for (int d = 1; d < size; d <<= 1) {
        offset >>= 1;
        __syncthreads();
        if (tid < d) {
            int left = offset * (2 * tid + 1) - 1;
            int right = offset * (2 * tid + 2) - 1;
            int t = scan_tree[left];
            scan_tree[left] = scan_tree[right];
            scan_tree[right] += t;
        }
    }
    __syncthreads();

    if (lo < n) out[lo] = scan_tree[tid];
    if (hi < n) out[hi] = scan_tree[tid + blockDim.x];
}
