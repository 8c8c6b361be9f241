// Adds a scaled product to a scaled matrix, one dot product an element.
#include "../support.h"

void scaled_product(int n, int m, int p, double a[n][p], double b[p][m], double c[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double s = 0;
      for (int k = 0; k < p; k++)
        s += a[i][k] * b[k][j];
      c[i][j] = 0.5 * c[i][j] + 1.25 * s;
    }
}

int main(void) {
  const int n = 190, m = 210, p = 230;
  double (*a)[p] = allocate(n * p * sizeof(double));
  double (*b)[m] = allocate(p * m * sizeof(double));
  double (*c)[m] = allocate(n * m * sizeof(double));
  fill_doubles(a, n * p);
  fill_doubles(b, p * m);
  fill_doubles(c, n * m);
  for (int round = 0; round < opaque(1); round++) {
    scaled_product(n, m, p, a, b, c);
  }
  report_bytes(c, n * m * sizeof(double));
  return 0;
}
