// One step of a breadth-first search, with a thread for each node. An unvisited node's level is -1.
#include "kernels.h"

__global__ void bfs_step(int nodes, const int *first, const int *degree, const int *edges, unsigned char *frontier,
                         unsigned char *next_frontier, int *level, int depth, int *found) {
    int u = blockIdx.x * blockDim.x + threadIdx.x;
    if (u < nodes && frontier[u]) {
        frontier[u] = 0;
        int end = first[u] + degree[u];
        for (int e = first[u]; e < end; e++) {
            int v = edges[e];
            if (atomicCAS(&level[v], -1, depth + 1) == -1) {
                next_frontier[v] = 1;
                atomicAdd(found, 1);
            }
        }
    }
}

// Searches a binary tree from its root, so that each node is one level below its parent.
bool run_bfs(int nodes) {
    int *first, *degree, *edges, *level, *found;
    unsigned char *frontier, *next;
    CHECK(cudaMallocManaged((void **)&first, nodes * sizeof(int)));
    CHECK(cudaMallocManaged((void **)&degree, nodes * sizeof(int)));
    CHECK(cudaMallocManaged((void **)&edges, nodes * sizeof(int)));
    CHECK(cudaMallocManaged((void **)&level, nodes * sizeof(int)));
    CHECK(cudaMallocManaged((void **)&found, sizeof(int)));
    CHECK(cudaMallocManaged((void **)&frontier, nodes));
    CHECK(cudaMallocManaged((void **)&next, nodes));
    for (int u = 0, e = 0; u < nodes; u++) {
        first[u] = e;
        for (int v = 2 * u + 1; v <= 2 * u + 2 && v < nodes; v++)
            edges[e++] = v;
        degree[u] = e - first[u];
        level[u] = u == 0 ? 0 : -1;
        frontier[u] = u == 0;
        next[u] = 0;
    }

    int depth = 0;
    do {
        *found = 0;
        bfs_step<<<(nodes + 255) / 256, 256>>>(nodes, first, degree, edges, frontier, next, level, depth, found);
        CHECK(cudaDeviceSynchronize());
        unsigned char *emptied = frontier;
        frontier = next;
        next = emptied;
        depth++;
    } while (*found > 0);

    bool ok = true;
    for (int v = 1; v < nodes; v++)
        ok &= level[v] == level[(v - 1) / 2] + 1;

    cudaFree(first);
    cudaFree(degree);
    cudaFree(edges);
    cudaFree(level);
    cudaFree(found);
    cudaFree(frontier);
    cudaFree(next);
    return ok;
}
