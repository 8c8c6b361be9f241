// Spring forces between touching particles, found through a uniform grid over the unit cube.
#include <cuda_runtime.h>

__global__ void particle_cells(float4 *force, const float4 *__restrict__ pos, const int *__restrict__ cell_start,
                               const int *__restrict__ cell_count, int n, int cells, float diameter, float spring) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float4 p = pos[i];
    int cx = (int)(p.x * cells), cy = (int)(p.y * cells), cz = (int)(p.z * cells);
    float fx = 0.0f, fy = 0.0f, fz = 0.0f;
    for (int z = cz - 1; z <= cz + 1; z++) {
        for (int y = cy - 1; y <= cy + 1; y++) {
            for (int x = cx - 1; x <= cx + 1; x++) {
                if (x < 0 || x >= cells || y < 0 || y >= cells || z < 0 || z >= cells)
                    continue;
                int cell = (z * cells + y) * cells + x;
                int begin = cell_start[cell], end = begin + cell_count[cell];
                for (int j = begin; j < end; j++) {
                    if (j == i)
                        continue;
                    float4 q = pos[j];
                    float dx = p.x - q.x, dy = p.y - q.y, dz = p.z - q.z;
                    float r2 = dx * dx + dy * dy + dz * dz;
                    if (r2 < diameter * diameter) {
                        float r = sqrtf(r2) + 1e-6f;
                        float push = spring * (diameter - r) / r;
                        fx += push * dx;
                        fy += push * dy;
                        fz += push * dz;
                    }
                }
            }
        }
    }
    force[i] = make_float4(fx, fy, fz, 0.0f);
}
