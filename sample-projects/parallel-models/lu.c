// LU factorisation without pivoting. Each thread owns some rows for good, and at step k updates
// those of them that lie below row k.
#include "kernels.h"

#include <omp.h>

static void eliminate(double *restrict row, const double *restrict pivot, int k, int n) {
    double factor = row[k] /= pivot[k];
    for (int j = k + 1; j < n; j++)
        row[j] -= factor * pivot[j];
}

// The rows are owned in blocks, so the first threads run out of work early.
void lu_block(double *a, int n) {
#pragma omp parallel
    {
        int rows = (n + omp_get_num_threads() - 1) / omp_get_num_threads();
        int first = omp_get_thread_num() * rows;
        int end = first + rows < n ? first + rows : n;
        for (int k = 0; k < n - 1; k++) {
            for (int i = first > k ? first : k + 1; i < end; i++)
                eliminate(a + (long)i * n, a + (long)k * n, k, n);
#pragma omp barrier
        }
    }
}

// The rows are dealt round, so all threads have work to the end.
void lu_cyclic(double *a, int n) {
#pragma omp parallel
    {
        int threads = omp_get_num_threads(), own = omp_get_thread_num();
        for (int k = 0; k < n - 1; k++) {
            int passed = (k + threads - own) / threads;
            for (int i = own + passed * threads; i < n; i += threads)
                eliminate(a + (long)i * n, a + (long)k * n, k, n);
#pragma omp barrier
        }
    }
}
