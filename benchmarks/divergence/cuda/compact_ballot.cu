// Stream compaction: each block packs its values above a threshold, in order, at the start of its segment.
#include <cuda_runtime.h>

__global__ void compact_ballot(float *out, int *counts, const float *in, int n, float threshold) {
    __shared__ int warp_offset[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;

    float v = i < n ? in[i] : 0.0f;
    bool keep = i < n && v > threshold;
    unsigned votes = __ballot_sync(0xffffffffu, keep);
    if (lane == 0)
        warp_offset[warp] = __popc(votes);
    __syncthreads();

    if (warp == 0) {
        int own = lane < blockDim.x / 32 ? warp_offset[lane] : 0;
        int sum = own;
        for (int d = 1; d < 32; d <<= 1) {
            int below = __shfl_up_sync(0xffffffffu, sum, d);
            if (lane >= d)
                sum += below;
        }
        warp_offset[lane] = sum - own;
        if (lane == 31)
            counts[blockIdx.x] = sum;
    }
    __syncthreads();

    if (keep)
        out[blockIdx.x * blockDim.x + warp_offset[warp] + __popc(votes & ((1u << lane) - 1))] = v;
}
