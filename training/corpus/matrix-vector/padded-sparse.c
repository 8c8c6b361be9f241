// Multiplies by a sparse matrix with a fixed number of entries a row.
#include "../support.h"

static void padded_sparse(int n, int w, const double *a, const double *x, double *y, const int *col) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int k = 0; k < w; k++)
      s += a[k * n + i] * x[col[k * n + i]];
    y[i] = s;
  }
}

int main(void) {
  const int n = 6000, w = 14;
  double *a = allocate(w * n * sizeof(double));
  double *x = allocate(n * sizeof(double));
  double *y = allocate(n * sizeof(double));
  int *col = allocate(w * n * sizeof(int));
  fill_doubles(a, w * n);
  fill_doubles(x, n);
  fill_ints(col, w * n, 6000);
  for (int repeat = 0; repeat < opaque(150); repeat++) {
    padded_sparse(n, w, a, x, y, col);
  }
  report_bytes(y, n * sizeof(double));
  return 0;
}
