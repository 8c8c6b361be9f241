// Averages a cubic tensor over all orders of its indices.
#include "../support.h"

static void symmetrise(int n, const double *restrict a, double *restrict s) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        s[(i * n + j) * n + k] = (a[(i * n + j) * n + k] + a[(i * n + k) * n + j] +
            a[(j * n + i) * n + k] + a[(j * n + k) * n + i] + a[(k * n + i) * n + j] +
                a[(k * n + j) * n + i]) / 6;
}

int main(void) {
  const int n = 50;
  double *a = allocate(n * n * n * sizeof(double));
  double *s = allocate(n * n * n * sizeof(double));
  fill_doubles(a, n * n * n);
  for (int repeat = 0; repeat < opaque(19); repeat++) {
    symmetrise(n, a, s);
  }
  report_bytes(s, n * n * n * sizeof(double));
  return 0;
}
