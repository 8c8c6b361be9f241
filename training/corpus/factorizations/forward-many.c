// Solves a lower triangular system for many right-hand sides, one at a time.
#include "../support.h"

static void forward_many(int n, int m, double l[n][n], double b[n][m], double x[n][m]) {
  for (int c = 0; c < m; c++)
    for (int i = 0; i < n; i++) {
      x[i][c] = b[i][c];
      for (int k = 0; k < i; k++)
        x[i][c] -= l[i][k] * x[k][c];
      x[i][c] /= l[i][i];
    }
}

int main(void) {
  int n = opaque(200), m = opaque(180);
  double (*l)[n] = allocate(n * n * sizeof(double));
  double (*b)[m] = allocate(n * m * sizeof(double));
  double (*x)[m] = allocate(n * m * sizeof(double));
  fill_doubles(l, n * n);
  fill_doubles(b, n * m);
  for (int i = 0; i < n; i++)
    l[i][i] += n;
  for (int pass = 0; pass < opaque(2); pass++) {
    forward_many(n, m, l, b, x);
  }
  report_bytes(x, n * m * sizeof(double));
  return 0;
}
