// Projects a vector on each equation of a system in turn.
#include "../support.h"

static void kaczmarz(int n, int m, const double *restrict a, const double *restrict b, double *restrict x) {
  for (int i = 0; i < n; i++) {
    double dot = 0, norm = 0;
    for (int j = 0; j < m; j++) {
      dot += a[i * m + j] * x[j];
      norm += a[i * m + j] * a[i * m + j];
    }
    double step = (b[i] - dot) / norm;
    for (int j = 0; j < m; j++)
      x[j] += step * a[i * m + j];
  }
}

int main(void) {
  const int n = 400, m = 256;
  double *a = allocate(n * m * sizeof(double));
  double *b = allocate(n * sizeof(double));
  double *x = allocate(m * sizeof(double));
  fill_doubles(a, n * m);
  fill_doubles(b, n);
  fill_doubles(x, m);
  for (int repeat = 0; repeat < opaque(43); repeat++) {
    kaczmarz(n, m, a, b, x);
  }
  report_bytes(x, m * sizeof(double));
  return 0;
}
