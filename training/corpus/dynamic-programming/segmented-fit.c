// Splits a series into pieces with the least squared error.
#include "../support.h"

static double mind(double a, double b) { return a < b ? a : b; }
static double sq(double x) { return x * x; }

static void segmented_fit(int n, int k, const double *restrict x, double *restrict s, double *restrict q,
    double err[restrict k][n + 1]) {
  for (int i = 0; i < n; i++) {
    s[i + 1] = s[i] + x[i];
    q[i + 1] = q[i] + sq(x[i]);
    err[0][i + 1] = q[i + 1] - sq(s[i + 1]) / (i + 1);
  }
  for (int p = 1; p < k; p++)
    for (int j = 1; j <= n; j++) {
      double best = 1e30;
      for (int i = 0; i < j; i++)
        best = mind(best, err[p - 1][i] + q[j] - q[i] - sq(s[j] - s[i]) / (j - i));
      err[p][j] = best;
    }
}

int main(void) {
  int n = opaque(400), k = opaque(12);
  double *x = allocate(n * sizeof(double));
  double *s = allocate((n + 1) * sizeof(double));
  double *q = allocate((n + 1) * sizeof(double));
  double (*err)[n + 1] = allocate(k * (n + 1) * sizeof(double));
  fill_doubles(x, n);
  for (int round = 0; round < opaque(6); round++) {
    segmented_fit(n, k, x, s, q, err);
  }
  report_bytes(s, (n + 1) * sizeof(double));
  report_bytes(q, (n + 1) * sizeof(double));
  report_bytes(err, k * (n + 1) * sizeof(double));
  return 0;
}
