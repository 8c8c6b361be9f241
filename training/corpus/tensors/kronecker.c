// Forms the Kronecker product of two matrices.
#include "../support.h"

static void kronecker(int n, int m, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < m; k++)
        for (int l = 0; l < m; l++)
          c[(i * m + k) * n * m + j * m + l] = a[i * n + j] * b[k * m + l];
}

int main(void) {
  int n = opaque(24), m = opaque(18);
  double *a = allocate(n * n * sizeof(double));
  double *b = allocate(m * m * sizeof(double));
  double *c = allocate(n * m * n * m * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(b, m * m);
  for (int run = 0; run < opaque(81); run++) {
    kronecker(n, m, a, b, c);
  }
  report_bytes(c, n * m * n * m * sizeof(double));
  return 0;
}
