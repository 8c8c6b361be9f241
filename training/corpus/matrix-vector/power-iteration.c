// Finds a dominant eigenvector by power iteration.
#include <math.h>
#include "../support.h"

static void power_iteration(int n, double a[restrict n][n], double *restrict x, double *restrict y) {
  for (int t = 0; t < 10; t++) {
    double norm = 0;
    for (int i = 0; i < n; i++) {
      y[i] = 0;
      for (int j = 0; j < n; j++)
        y[i] += a[i][j] * x[j];
      norm += y[i] * y[i];
    }
    norm = sqrt(norm);
    for (int i = 0; i < n; i++)
      x[i] = y[i] / norm;
  }
}

int main(void) {
  const int n = 300;
  double (*a)[n] = allocate(n * n * sizeof(double));
  double *x = allocate(n * sizeof(double));
  double *y = allocate(n * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(x, n);
  for (int run = 0; run < opaque(9); run++) {
    power_iteration(n, a, x, y);
  }
  report_bytes(x, n * sizeof(double));
  report_bytes(y, n * sizeof(double));
  return 0;
}
