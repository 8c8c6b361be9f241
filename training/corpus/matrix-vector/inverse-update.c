// Updates an inverse after a rank-one change.
#include "../support.h"

void inverse_update(int n, double a[n][n], const double *u, const double *v, double *p, double *q) {
  double s = 1;
  for (int i = 0; i < n; i++) {
    p[i] = q[i] = 0;
    for (int j = 0; j < n; j++) {
      p[i] += a[i][j] * u[j];
      q[i] += v[j] * a[j][i];
    }
    s += v[i] * p[i];
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] -= p[i] * q[j] / s;
}

int main(void) {
  const int n = 350;
  double (*a)[n] = allocate(n * n * sizeof(double));
  double *u = allocate(n * sizeof(double));
  double *v = allocate(n * sizeof(double));
  double *p = allocate(n * sizeof(double));
  double *q = allocate(n * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(u, n);
  fill_doubles(v, n);
  for (int repeat = 0; repeat < opaque(40); repeat++) {
    inverse_update(n, a, u, v, p, q);
  }
  report_bytes(a, n * n * sizeof(double));
  report_bytes(p, n * sizeof(double));
  report_bytes(q, n * sizeof(double));
  return 0;
}
