// Global alignment scores of pairs of short reads: a block for each pair, sweeping the antidiagonals.
#include <cuda_runtime.h>

#define READ_LENGTH 64

__global__ void needleman_wunsch(const unsigned char *queries, const unsigned char *targets, int *scores,
                                 int match, int mismatch, int gap) {
    __shared__ int h[READ_LENGTH + 1][READ_LENGTH + 1];
    __shared__ unsigned char target[READ_LENGTH];
    int tid = threadIdx.x;
    int i = tid + 1;
    unsigned char base = queries[blockIdx.x * READ_LENGTH + tid];
    target[tid] = targets[blockIdx.x * READ_LENGTH + tid];
    h[i][0] = h[0][i] = -i * gap;
    if (tid == 0)
        h[0][0] = 0;
    __syncthreads();

    for (int diagonal = 2; diagonal <= 2 * READ_LENGTH; diagonal++) {
        int j = diagonal - i;
        if (j >= 1 && j <= READ_LENGTH) {
            int aligned = h[i - 1][j - 1] + (base == target[j - 1] ? match : mismatch);
            h[i][j] = max(aligned, max(h[i - 1][j], h[i][j - 1]) - gap);
        }
        __syncthreads();
    }
    if (tid == 0)
        scores[blockIdx.x] = h[READ_LENGTH][READ_LENGTH];
}
