// Rebuilds a matrix from its singular vectors and values, column by column.
#include "../support.h"

int main(void) {
  int n = opaque(260), m = opaque(240), r = opaque(40);
  double (*u)[r] = allocate(n * r * sizeof(double));
  double *s = allocate(r * sizeof(double));
  double (*v)[m] = allocate(r * m * sizeof(double));
  double (*a)[m] = allocate(n * m * sizeof(double));
  fill_doubles(u, n * r);
  fill_doubles(s, r);
  fill_doubles(v, r * m);
  for (int round = 0; round < opaque(2); round++) {
    for (int k = 0; k < r; k++)
      for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
          a[i][j] += u[i][k] * s[k] * v[k][j];
  }
  report_bytes(a, n * m * sizeof(double));
  return 0;
}
