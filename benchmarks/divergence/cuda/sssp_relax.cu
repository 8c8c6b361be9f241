// One round of Bellman-Ford: the nodes that changed in the last round relax their edges.
#include <cuda_runtime.h>

__global__ void sssp_relax(int nodes, const int *first, const int *degree, const int *edges, const int *weights,
                           const unsigned char *active, const int *dist, int *next_dist, int *changed) {
    int u = blockIdx.x * blockDim.x + threadIdx.x;
    if (u >= nodes || !active[u])
        return;

    int du = dist[u];
    int end = first[u] + degree[u];
    bool improved = false;
    for (int e = first[u]; e < end; e++) {
        int v = edges[e];
        int candidate = du + weights[e];
        if (candidate < dist[v]) {
            atomicMin(&next_dist[v], candidate);
            improved = true;
        }
    }
    if (improved)
        atomicOr(changed, 1);
}
