// Solves many interleaved tridiagonal systems.
#include "../support.h"

static void tridiagonal_batch(int n, int m, double lo[restrict n][m], double di[restrict n][m],
    double up[restrict n][m], double b[restrict n][m], double c[restrict n][m], double x[restrict n][m]) {
  for (int s = 0; s < m; s++) {
    c[0][s] = up[0][s] / di[0][s];
    x[0][s] = b[0][s] / di[0][s];
    for (int i = 1; i < n; i++) {
      double w = 1 / (di[i][s] - lo[i][s] * c[i - 1][s]);
      c[i][s] = up[i][s] * w;
      x[i][s] = (b[i][s] - lo[i][s] * x[i - 1][s]) * w;
    }
    for (int i = n - 2; i >= 0; i--)
      x[i][s] -= c[i][s] * x[i + 1][s];
  }
}

int main(void) {
  const int n = 200, m = 256;
  double (*lo)[m] = allocate(n * m * sizeof(double));
  double (*di)[m] = allocate(n * m * sizeof(double));
  double (*up)[m] = allocate(n * m * sizeof(double));
  double (*b)[m] = allocate(n * m * sizeof(double));
  double (*c)[m] = allocate(n * m * sizeof(double));
  double (*x)[m] = allocate(n * m * sizeof(double));
  fill_doubles(lo, n * m);
  fill_doubles(di, n * m);
  fill_doubles(up, n * m);
  fill_doubles(b, n * m);
  for (int i = 0; i < n; i++)
    for (int s = 0; s < m; s++)
      di[i][s] += 3;
  for (int run = 0; run < opaque(3); run++) {
    tridiagonal_batch(n, m, lo, di, up, b, c, x);
  }
  report_bytes(c, n * m * sizeof(double));
  report_bytes(x, n * m * sizeof(double));
  return 0;
}
