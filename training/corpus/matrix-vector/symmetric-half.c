// Multiplies by a symmetric matrix, reading its lower half once.
#include "../support.h"

static void symmetric_half(int n, double a[n][n], const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int j = 0; j < i; j++) {
      s += a[i][j] * x[j];
      y[j] += a[i][j] * x[i];
    }
    y[i] += s + a[i][i] * x[i];
  }
}

int main(void) {
  int n = opaque(600);
  double (*a)[n] = allocate(n * n * sizeof(double));
  double *x = allocate(n * sizeof(double));
  double *y = allocate(n * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(x, n);
  for (int pass = 0; pass < opaque(38); pass++) {
    symmetric_half(n, a, x, y);
  }
  report_bytes(y, n * sizeof(double));
  return 0;
}
