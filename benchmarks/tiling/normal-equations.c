// Gradient steps of least squares: r = A x - b, then g = A^T r.
#include "support.h"

void gradient(int m, int n, double a[m][n], double *x, double *b, double *r, double *g) {
  for (int i = 0; i < m; i++) {
    r[i] = -b[i];
    for (int j = 0; j < n; j++)
      r[i] += a[i][j] * x[j];
  }
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      g[j] += a[i][j] * r[i];
}

int main(void) {
  int m = 3000, n = 2200;
  double *a = doubles(m * n, 1), *x = doubles(n, 2), *b = doubles(m, 3), *r = doubles(m, 0);
  double *g = doubles(n, 0);
  for (int step = 0; step < 45; step++) {
    memset(g, 0, sizeof(double[n]));
    gradient(m, n, (void *)a, x, b, r, g);
    for (int j = 0; j < n; j++)
      x[j] -= 1e-3 * g[j];
  }
  print_checksum(x, sizeof(double[n]));
  return 0;
}
