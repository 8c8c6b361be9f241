// Factors a matrix with partial pivoting.
#include <math.h>
#include <string.h>
#include "../support.h"

void lu_pivoting(int n, double a[n][n], int *order) {
  for (int k = 0; k < n; k++) {
    int p = k;
    for (int i = k + 1; i < n; i++)
      if (fabs(a[i][k]) > fabs(a[p][k])) p = i;
    order[k] = p;
    for (int j = 0; j < n; j++) {
      double t = a[k][j];
      a[k][j] = a[p][j];
      a[p][j] = t;
    }
    for (int i = k + 1; i < n; i++) {
      double f = a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; j++)
        a[i][j] -= f * a[k][j];
    }
  }
}

int main(void) {
  const int n = 200;
  double (*a)[n] = allocate(n * n * sizeof(double));
  int *order = allocate(n * sizeof(int));
  fill_doubles(a, n * n);
  void *a_start = memcpy(allocate(n * n * sizeof(double)), a, n * n * sizeof(double));
  for (int repeat = 0; repeat < opaque(9); repeat++) {
    memcpy(a, a_start, n * n * sizeof(double));
    lu_pivoting(n, a, order);
  }
  report_bytes(a, n * n * sizeof(double));
  report_bytes(order, n * sizeof(int));
  return 0;
}
