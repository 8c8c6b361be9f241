// Fits a linear model by gradient descent.
#include <string.h>
#include "../support.h"

static void least_squares_descent(int n, int m, const double *a, const double *b, double *x, double *r) {
  for (int t = 0; t < 6; t++) {
    for (int i = 0; i < n; i++) {
      r[i] = -b[i];
      for (int j = 0; j < m; j++)
        r[i] += a[i * m + j] * x[j];
    }
    for (int j = 0; j < m; j++) {
      double g = 0;
      for (int i = 0; i < n; i++)
        g += a[i * m + j] * r[i];
      x[j] -= g / (n * m);
    }
  }
}

int main(void) {
  int n = opaque(600), m = opaque(120);
  double *a = allocate(n * m * sizeof(double));
  double *b = allocate(n * sizeof(double));
  double *x = allocate(m * sizeof(double));
  double *r = allocate(n * sizeof(double));
  fill_doubles(a, n * m);
  fill_doubles(b, n);
  fill_doubles(x, m);
  void *x_start = memcpy(allocate(m * sizeof(double)), x, m * sizeof(double));
  for (int run = 0; run < opaque(10); run++) {
    memcpy(x, x_start, m * sizeof(double));
    least_squares_descent(n, m, a, b, x, r);
  }
  report_bytes(x, m * sizeof(double));
  report_bytes(r, n * sizeof(double));
  return 0;
}
