// Finds the variance of a moving window over several series.
#include "../support.h"

static double sq(double x) { return x * x; }

static void rolling_variance(int n, int m, int w, double x[n + w][m], double v[n][m]) {
  for (int s = 0; s < m; s++)
    for (int t = 0; t < n; t++) {
      double a = 0, b = 0;
      for (int k = 0; k < w; k++) {
        a += x[t + k][s];
        b += sq(x[t + k][s]);
      }
      v[t][s] = (b - a * a / w) / (w - 1);
    }
}

int main(void) {
  int n = opaque(1000), m = opaque(24), w = opaque(20);
  double (*x)[m] = allocate((n + w) * m * sizeof(double));
  double (*v)[m] = allocate(n * m * sizeof(double));
  fill_doubles(x, (n + w) * m);
  for (int pass = 0; pass < opaque(14); pass++) {
    rolling_variance(n, m, w, x, v);
  }
  report_bytes(v, n * m * sizeof(double));
  return 0;
}
