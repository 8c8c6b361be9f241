// D = (A B) C, as two products from the textbook.
#include "support.h"

void chain(int n, int m, double a[n][m], double b[m][n], double c[n][m], double ab[n][n],
           double d[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < m; k++)
        sum += a[i][k] * b[k][j];
      ab[i][j] = sum;
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += ab[i][k] * c[k][j];
      d[i][j] = sum;
    }
}

int main(void) {
  int n = 610, m = 570;
  void *d = doubles(n * m, 0);
  chain(n, m, doubles(n * m, 1), doubles(n * m, 2), doubles(n * m, 3), doubles(n * n, 0), d);
  print_checksum(d, sizeof(double[n][m]));
  return 0;
}
