// One upwind step of a quantity q carried by the wind (u, v) along a channel.
// The left edge is an inflow; the other edges copy their inner neighbour.
#include "kernels.h"

__global__ void advect(float *next, const float *q, const float *u, const float *v, int nx, int ny, float dt_dx,
                       float inflow) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= nx || y >= ny)
        return;

    int at = y * nx + x;
    if (x == 0) {
        next[at] = inflow;
    } else if (x == nx - 1) {
        next[at] = q[at - 1];
    } else if (y == 0) {
        next[at] = q[at + nx];
    } else if (y == ny - 1) {
        next[at] = q[at - nx];
    } else {
        float along, across;
        if (u[at] > 0.0f)
            along = u[at] * (q[at] - q[at - 1]);
        else
            along = u[at] * (q[at + 1] - q[at]);
        if (v[at] > 0.0f)
            across = v[at] * (q[at] - q[at - nx]);
        else
            across = v[at] * (q[at + nx] - q[at]);
        next[at] = q[at] - dt_dx * (along + across);
    }
}

bool run_stencil(int nx, int ny) {
    int n = nx * ny;
    float *fields = (float *)malloc(3 * n * sizeof(float));  // q, then u, then v
    for (int i = 0; i < 3 * n; i++) {
        float r = rand() / (float)RAND_MAX;
        fields[i] = i < n ? r : 2.0f * r - 1.0f;
    }

    float *d_fields, *d_next;
    CHECK(cudaMalloc((void **)&d_fields, 3 * n * sizeof(float)));
    CHECK(cudaMalloc((void **)&d_next, n * sizeof(float)));
    CHECK(cudaMemcpy(d_fields, fields, 3 * n * sizeof(float), cudaMemcpyHostToDevice));
    dim3 block(32, 8), grid((nx + 31) / 32, (ny + 7) / 8);
    advect<<<grid, block>>>(d_next, d_fields, d_fields + n, d_fields + 2 * n, nx, ny, 0.25f, 1.0f);
    CHECK(cudaMemcpy(fields, d_next, n * sizeof(float), cudaMemcpyDeviceToHost));

    // A stable upwind step makes no new extremes.
    bool ok = true;
    for (int i = 0; i < n; i++)
        ok &= fields[i] >= -1e-6f && fields[i] <= 1.0f + 1e-6f;

    cudaFree(d_fields);
    cudaFree(d_next);
    free(fields);
    return ok;
}
