// LU factorisation by Gaussian elimination, without pivoting.
#include "support.h"

void factor(int n, double a[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; j++)
        a[i][j] -= a[i][k] * a[k][j];
    }
}

int main(void) {
  int n = 1250;
  double(*a)[n] = doubles(n * n, 1);
  for (int i = 0; i < n; i++)
    a[i][i] += n;
  factor(n, a);
  print_checksum(a, sizeof(double[n][n]));
  return 0;
}
