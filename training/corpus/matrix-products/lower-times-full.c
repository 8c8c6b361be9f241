// Multiplies a matrix in place by a unit lower triangular one.
#include <string.h>
#include "../support.h"

static void lower_times_full(int n, int m, double l[n][n], double b[n][m]) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < i; k++)
        b[i][j] += l[i][k] * b[k][j];
}

int main(void) {
  int n = opaque(220), m = opaque(250);
  double (*l)[n] = allocate(n * n * sizeof(double));
  double (*b)[m] = allocate(n * m * sizeof(double));
  fill_doubles(l, n * n);
  fill_doubles(b, n * m);
  void *b_start = memcpy(allocate(n * m * sizeof(double)), b, n * m * sizeof(double));
  for (int run = 0; run < opaque(1); run++) {
    memcpy(b, b_start, n * m * sizeof(double));
    lower_times_full(n, m, l, b);
  }
  report_bytes(b, n * m * sizeof(double));
  return 0;
}
