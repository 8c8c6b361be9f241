// Jacobi sweeps over a square grid. It scales while the grid fits the caches and the rows outnumber the threads.
#include "kernels.h"

void stencil(double *grid, double *spare, int n, int steps) {
    for (int step = 0; step < steps; step++) {
#pragma omp parallel for
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                spare[i * n + j] = 0.25 * (grid[(i - 1) * n + j] + grid[(i + 1) * n + j] + grid[i * n + j - 1] + grid[i * n + j + 1]);
        double *done = spare;
        spare = grid;
        grid = done;
    }
}
