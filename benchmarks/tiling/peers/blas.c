// Times the kernel of matrix-product.c beside OpenBLAS, and prints the seconds of each.
#include "../support.h"
#include <cblas.h>
#include <time.h>

void multiply(int n, const double *a, const double *b, double *c);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(void) {
  int n = 1200;
  double *a = doubles(n * n, 1), *b = doubles(n * n, 2), *c = doubles(n * n, 3);
  for (int round = 0; round < 9; round++) {
    double start = now();
    multiply(n, a, b, c);
    double between = now();
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 1, c, n);
    printf("%g %g\n", between - start, now() - between);
  }
  return 0;
}
