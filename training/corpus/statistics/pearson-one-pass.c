// Correlates all pairs of rows from raw sums.
#include <math.h>
#include "../support.h"

static void pearson_one_pass(int n, int m, const double *x, double *r) {
  for (int a = 0; a < n; a++)
    for (int b = 0; b < a; b++) {
      double p = 0, q = 0, pp = 0, qq = 0, pq = 0;
      for (int k = 0; k < m; k++) {
        double u = x[a * m + k], v = x[b * m + k];
        p += u;
        q += v;
        pp += u * u;
        qq += v * v;
        pq += u * v;
      }
      r[a * n + b] = (m * pq - p * q) / sqrt((m * pp - p * p) * (m * qq - q * q));
    }
}

int main(void) {
  int n = opaque(130), m = opaque(300);
  double *x = allocate(n * m * sizeof(double));
  double *r = allocate(n * n * sizeof(double));
  fill_doubles(x, n * m);
  for (int repeat = 0; repeat < opaque(3); repeat++) {
    pearson_one_pass(n, m, x, r);
  }
  report_bytes(r, n * n * sizeof(double));
  return 0;
}
