// Finds reflection coefficients by Burg's method.
#include <string.h>
#include "../support.h"

static double sq(double x) { return x * x; }

static void lattice_analysis(int n, int p, double *restrict f, double *restrict b, double *restrict k) {
  for (int s = 0; s < p; s++) {
    double top = 0, bottom = 0;
    for (int i = s + 1; i < n; i++) {
      top += f[i] * b[i - 1];
      bottom += sq(f[i]) + sq(b[i - 1]);
    }
    k[s] = -2 * top / bottom;
    for (int i = n - 1; i >= s + 1; i--) {
      b[i] = b[i - 1] + k[s] * f[i];
      f[i] += k[s] * b[i - 1];
    }
  }
}

int main(void) {
  const int n = 5000, p = 20;
  double *f = allocate(n * sizeof(double));
  double *b = allocate(n * sizeof(double));
  double *k = allocate(p * sizeof(double));
  fill_doubles(f, n);
  fill_doubles(b, n);
  void *f_start = memcpy(allocate(n * sizeof(double)), f, n * sizeof(double));
  void *b_start = memcpy(allocate(n * sizeof(double)), b, n * sizeof(double));
  for (int repeat = 0; repeat < opaque(45); repeat++) {
    memcpy(f, f_start, n * sizeof(double));
    memcpy(b, b_start, n * sizeof(double));
    lattice_analysis(n, p, f, b, k);
  }
  report_bytes(f, n * sizeof(double));
  report_bytes(b, n * sizeof(double));
  report_bytes(k, p * sizeof(double));
  return 0;
}
