// Multiplies by a symmetric matrix of which only the upper half is stored.
#include "../support.h"

static void symmetric_times_full(int n, int m, double s[restrict n][n], double b[restrict n][m],
    double c[restrict n][m]) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      c[i][j] += s[i][i] * b[i][j];
      for (int k = i + 1; k < n; k++) {
        c[i][j] += s[i][k] * b[k][j];
        c[k][j] += s[i][k] * b[i][j];
      }
    }
}

int main(void) {
  const int n = 180, m = 200;
  double (*s)[n] = allocate(n * n * sizeof(double));
  double (*b)[m] = allocate(n * m * sizeof(double));
  double (*c)[m] = allocate(n * m * sizeof(double));
  fill_doubles(s, n * n);
  fill_doubles(b, n * m);
  for (int run = 0; run < opaque(1); run++) {
    symmetric_times_full(n, m, s, b, c);
  }
  report_bytes(c, n * m * sizeof(double));
  return 0;
}
