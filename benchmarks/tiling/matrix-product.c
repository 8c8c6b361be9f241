// C += A B, in the i-k-j order that suits the cache.
#include "support.h"

void multiply(int n, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

int main(void) {
  int n = 1200;
  double *a = doubles(n * n, 1), *b = doubles(n * n, 2), *c = doubles(n * n, 3);
  multiply(n, a, b, c);
  print_checksum(c, sizeof(double[n][n]));
  return 0;
}
