// Inverts a lower triangular matrix.
#include "../support.h"

static void triangular_inverse(int n, const double *restrict l, double *restrict x) {
  for (int i = 0; i < n; i++) {
    x[i * n + i] = 1 / l[i * n + i];
    for (int j = 0; j < i; j++) {
      double s = 0;
      for (int k = j; k < i; k++)
        s += l[i * n + k] * x[k * n + j];
      x[i * n + j] = -s * x[i * n + i];
    }
  }
}

int main(void) {
  const int n = 270;
  double *l = allocate(n * n * sizeof(double));
  double *x = allocate(n * n * sizeof(double));
  fill_doubles(l, n * n);
  for (int i = 0; i < n; i++)
    l[i * n + i] += n;
  for (int pass = 0; pass < opaque(2); pass++) {
    triangular_inverse(n, l, x);
  }
  report_bytes(x, n * n * sizeof(double));
  return 0;
}
