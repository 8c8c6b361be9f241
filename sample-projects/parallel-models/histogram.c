// All the work is inside a critical section, so a second thread only adds a fight for its lock.
#include "kernels.h"

void histogram(long *counts, const unsigned char *bytes, long n) {
#pragma omp parallel for
    for (long i = 0; i < n; i++) {
        int bin = bytes[i];
#pragma omp critical
        counts[bin]++;
    }
}
