// Reduces a matrix to triangular form with plane rotations.
#include <math.h>
#include <string.h>
#include "../support.h"

static double sq(double x) { return x * x; }

static void givens_qr(int n, double a[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      double r = sqrt(sq(a[k][k]) + sq(a[i][k])), c = a[k][k] / r, s = a[i][k] / r;
      for (int j = k; j < n; j++) {
        double t = a[k][j];
        a[k][j] = c * t + s * a[i][j];
        a[i][j] = c * a[i][j] - s * t;
      }
    }
}

int main(void) {
  int n = opaque(190);
  double (*a)[n] = allocate(n * n * sizeof(double));
  fill_doubles(a, n * n);
  void *a_start = memcpy(allocate(n * n * sizeof(double)), a, n * n * sizeof(double));
  for (int round = 0; round < opaque(7); round++) {
    memcpy(a, a_start, n * n * sizeof(double));
    givens_qr(n, a);
  }
  report_bytes(a, n * n * sizeof(double));
  return 0;
}
