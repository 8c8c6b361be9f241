// C = U B for an upper triangular U.
#include "support.h"

void multiply(int n, int m, const double *u, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      c[i * m + j] = 0;
      for (int k = i; k < n; k++)
        c[i * m + j] += u[i * n + k] * b[k * m + j];
    }
}

int main(void) {
  int n = 900, m = 850;
  double *c = doubles(n * m, 0);
  multiply(n, m, doubles(n * n, 1), doubles(n * m, 2), c);
  print_checksum(c, sizeof(double[n][m]));
  return 0;
}
