// Finds each column's mean and variance in two passes down it.
#include "../support.h"

static double sq(double x) { return x * x; }

static void column_variance(int n, int m, double x[n][m], double *mean, double *var) {
  for (int j = 0; j < m; j++) {
    double s = 0, v = 0;
    for (int i = 0; i < n; i++)
      s += x[i][j];
    mean[j] = s / n;
    for (int i = 0; i < n; i++)
      v += sq(x[i][j] - mean[j]);
    var[j] = v / (n - 1);
  }
}

int main(void) {
  int n = opaque(600), m = opaque(300);
  double (*x)[m] = allocate(n * m * sizeof(double));
  double *mean = allocate(m * sizeof(double));
  double *var = allocate(m * sizeof(double));
  fill_doubles(x, n * m);
  for (int run = 0; run < opaque(22); run++) {
    column_variance(n, m, x, mean, var);
  }
  report_bytes(mean, m * sizeof(double));
  report_bytes(var, m * sizeof(double));
  return 0;
}
