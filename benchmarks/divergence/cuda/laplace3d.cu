// One Jacobi sweep of the 3D Laplace equation. Each thread marches along z.
#include <cuda_runtime.h>

__global__ void laplace3d(int nx, int ny, int nz, const double *__restrict__ u, double *__restrict__ next) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= nx || j >= ny)
        return;

    int plane = nx * ny;
    int at = j * nx + i;
    for (int k = 0; k < nz; k++, at += plane) {
        if (i == 0 || i == nx - 1 || j == 0 || j == ny - 1 || k == 0 || k == nz - 1)
            next[at] = u[at];  // Dirichlet boundary
        else
            next[at] = (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] + u[at - plane] + u[at + plane]) * (1.0 / 6.0);
    }
}
