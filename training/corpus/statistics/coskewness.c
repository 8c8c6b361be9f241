// Accumulates the third co-moments of several variables.
#include "../support.h"

void coskewness(size_t n, size_t m, const double *x, double *c) {
  for (size_t a = 0; a < m; a++)
    for (size_t b = 0; b <= a; b++)
      for (size_t d = 0; d <= b; d++)
        for (size_t i = 0; i < n; i++)
          c[(a * m + b) * m + d] += (x[i * m + a] - 1) * (x[i * m + b] - 1) * (x[i * m + d] - 1);
}

int main(void) {
  const size_t n = 200, m = 30;
  double *x = allocate(n * m * sizeof(double));
  double *c = allocate(m * m * m * sizeof(double));
  fill_doubles(x, n * m);
  for (int pass = 0; pass < opaque(5); pass++) {
    coskewness(n, m, x, c);
  }
  report_bytes(c, m * m * m * sizeof(double));
  return 0;
}
