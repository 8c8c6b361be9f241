// Multiplies by a Cauchy matrix that is never stored.
#include "../support.h"

static void cauchy_implicit(size_t n, const double *s, const double *t, const double *x, double *y) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      y[i] += x[j] / (s[i] + t[j]);
}

int main(void) {
  size_t n = opaque(800);
  double *s = allocate(n * sizeof(double));
  double *t = allocate(n * sizeof(double));
  double *x = allocate(n * sizeof(double));
  double *y = allocate(n * sizeof(double));
  fill_doubles(s, n);
  fill_doubles(t, n);
  fill_doubles(x, n);
  for (int repeat = 0; repeat < opaque(9); repeat++) {
    cauchy_implicit(n, s, t, x, y);
  }
  report_bytes(y, n * sizeof(double));
  return 0;
}
