// The pair of products of a two-sided Krylov step: A p, and A^T q down the columns.
#include "support.h"

void products(int n, const double *a, const double *p, const double *q, double *ap, double *atq) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += a[i * n + j] * p[j];
    ap[i] = sum;
  }
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += a[j * n + i] * q[j];
    atq[i] = sum;
  }
}

int main(void) {
  int n = 2500;
  double *a = doubles(n * n, 1), *p = doubles(n, 2), *q = doubles(n, 3);
  double *ap = doubles(n, 0), *atq = doubles(n, 0);
  for (int step = 0; step < 10; step++) {
    products(n, a, p, q, ap, atq);
    for (int i = 0; i < n; i++) {
      p[i] = ap[i] / 15;
      q[i] = atq[i] / 15;
    }
  }
  print_checksum(p, sizeof(double[n]));
  print_checksum(q, sizeof(double[n]));
  return 0;
}
