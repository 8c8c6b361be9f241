// Two operations for every 32 bytes that move: more cores soon only wait for memory.
#include "kernels.h"

void triad(double *a, const double *b, const double *c, double factor, long n) {
#pragma omp parallel for
    for (long i = 0; i < n; i++)
        a[i] = b[i] + factor * c[i];
}
