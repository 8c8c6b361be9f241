// The Cholesky factor of a positive definite matrix, column by column.
#include "support.h"

#include <math.h>

void factor(int n, double *a) {
  for (int j = 0; j < n; j++) {
    for (int i = j; i < n; i++)
      for (int k = 0; k < j; k++)
        a[i * n + j] -= a[i * n + k] * a[j * n + k];
    a[j * n + j] = sqrt(a[j * n + j]);
    for (int i = j + 1; i < n; i++)
      a[i * n + j] /= a[j * n + j];
  }
}

int main(void) {
  int n = 1250;
  double *a = doubles(n * n, 1);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n;
  factor(n, a);
  print_checksum(a, sizeof(double[n][n]));
  return 0;
}
