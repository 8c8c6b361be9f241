// Assigns each point to its nearest centre, and counts the points that moved.
#include <cuda_runtime.h>

__global__ void kmeans_assign(const float *__restrict__ features, const float *__restrict__ centres,
                              int *membership, int *moved, int points, int clusters, int dims) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= points)
        return;

    int best = 0;
    float best_dist = 3.402823466e38f;
    for (int c = 0; c < clusters; c++) {
        float dist = 0.0f;
        for (int d = 0; d < dims; d++) {
            float diff = features[d * points + p] - centres[c * dims + d];
            dist += diff * diff;
        }
        if (dist < best_dist) {
            best_dist = dist;
            best = c;
        }
    }
    if (membership[p] != best) {
        membership[p] = best;
        atomicAdd(moved, 1);
    }
}
