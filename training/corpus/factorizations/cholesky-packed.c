// Finds the Cholesky factor of a matrix stored as a packed triangle.
#include <math.h>
#include <string.h>
#include "../support.h"

static void cholesky_packed(int n, double *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      int p = i * (i + 1) / 2, q = j * (j + 1) / 2;
      double s = a[p + j];
      for (int k = 0; k < j; k++)
        s -= a[p + k] * a[q + k];
      a[p + j] = i == j ? sqrt(s) : s / a[q + j];
    }
}

int main(void) {
  int n = opaque(280);
  double *a = allocate(n * (n + 1) / 2 * sizeof(double));
  fill_doubles(a, n * (n + 1) / 2);
  for (int i = 0; i < n; i++)
    a[i * (i + 3) / 2] += 2 * n;
  void *a_start = memcpy(allocate(n * (n + 1) / 2 * sizeof(double)), a, n * (n + 1) / 2 * sizeof(double));
  for (int pass = 0; pass < opaque(3); pass++) {
    memcpy(a, a_start, n * (n + 1) / 2 * sizeof(double));
    cholesky_packed(n, a);
  }
  report_bytes(a, n * (n + 1) / 2 * sizeof(double));
  return 0;
}
