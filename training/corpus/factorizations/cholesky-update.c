// Updates a Cholesky factor with several new vectors.
#include <math.h>
#include <string.h>
#include "../support.h"

static double sq(double x) { return x * x; }

static void cholesky_update(int n, int m, double *l, double *x) {
  for (int v = 0; v < m; v++)
    for (int k = 0; k < n; k++) {
      double r = sqrt(sq(l[k * n + k]) + sq(x[v * n + k])), c = r / l[k * n + k],
          s = x[v * n + k] / l[k * n + k];
      l[k * n + k] = r;
      for (int i = k + 1; i < n; i++) {
        l[i * n + k] = (l[i * n + k] + s * x[v * n + i]) / c;
        x[v * n + i] = c * x[v * n + i] - s * l[i * n + k];
      }
    }
}

int main(void) {
  int n = opaque(300), m = opaque(16);
  double *l = allocate(n * n * sizeof(double));
  double *x = allocate(m * n * sizeof(double));
  fill_doubles(l, n * n);
  fill_doubles(x, m * n);
  for (int i = 0; i < n; i++)
    l[i * n + i] += n;
  void *l_start = memcpy(allocate(n * n * sizeof(double)), l, n * n * sizeof(double));
  void *x_start = memcpy(allocate(m * n * sizeof(double)), x, m * n * sizeof(double));
  for (int repeat = 0; repeat < opaque(6); repeat++) {
    memcpy(l, l_start, n * n * sizeof(double));
    memcpy(x, x_start, m * n * sizeof(double));
    cholesky_update(n, m, l, x);
  }
  report_bytes(l, n * n * sizeof(double));
  report_bytes(x, m * n * sizeof(double));
  return 0;
}
