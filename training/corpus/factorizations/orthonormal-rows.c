// Orthonormalises rows by the classical Gram-Schmidt process.
#include <math.h>
#include <string.h>
#include "../support.h"

void orthonormal_rows(int n, int m, double *restrict q, double *restrict c) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      c[j] = 0;
      for (int k = 0; k < m; k++)
        c[j] += q[i * m + k] * q[j * m + k];
    }
    for (int k = 0; k < m; k++)
      for (int j = 0; j < i; j++)
        q[i * m + k] -= c[j] * q[j * m + k];
    double s = 0;
    for (int k = 0; k < m; k++)
      s += q[i * m + k] * q[i * m + k];
    s = 1 / sqrt(s);
    for (int k = 0; k < m; k++)
      q[i * m + k] *= s;
  }
}

int main(void) {
  const int n = 120, m = 300;
  double *q = allocate(n * m * sizeof(double));
  double *c = allocate(n * sizeof(double));
  fill_doubles(q, n * m);
  void *q_start = memcpy(allocate(n * m * sizeof(double)), q, n * m * sizeof(double));
  for (int repeat = 0; repeat < opaque(2); repeat++) {
    memcpy(q, q_start, n * m * sizeof(double));
    orthonormal_rows(n, m, q, c);
  }
  report_bytes(q, n * m * sizeof(double));
  report_bytes(c, n * sizeof(double));
  return 0;
}
