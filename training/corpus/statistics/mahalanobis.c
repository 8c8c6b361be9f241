// Finds each sample's squared distance under a precision matrix.
#include "../support.h"

static void mahalanobis(int n, int m, double x[restrict n][m], const double *restrict mean,
    double p[restrict m][m], double *restrict d) {
  for (int i = 0; i < n; i++) {
    d[i] = 0;
    for (int a = 0; a < m; a++)
      for (int b = 0; b < m; b++)
        d[i] += (x[i][a] - mean[a]) * p[a][b] * (x[i][b] - mean[b]);
  }
}

int main(void) {
  const int n = 900, m = 32;
  double (*x)[m] = allocate(n * m * sizeof(double));
  double *mean = allocate(m * sizeof(double));
  double (*p)[m] = allocate(m * m * sizeof(double));
  double *d = allocate(n * sizeof(double));
  fill_doubles(x, n * m);
  fill_doubles(mean, m);
  fill_doubles(p, m * m);
  for (int pass = 0; pass < opaque(8); pass++) {
    mahalanobis(n, m, x, mean, p, d);
  }
  report_bytes(d, n * sizeof(double));
  return 0;
}
