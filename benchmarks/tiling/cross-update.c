// The upper triangle of S += U^T V + V^T U, one observation at a time.
#include "support.h"

void update(int n, int m, double u[m][n], double v[m][n], double s[n][n]) {
  for (int k = 0; k < m; k++)
    for (int i = 0; i < n; i++)
      for (int j = i; j < n; j++)
        s[i][j] += u[k][i] * v[k][j] + v[k][i] * u[k][j];
}

int main(void) {
  int n = 1400, m = 1200;
  void *s = doubles(n * n, 1);
  update(n, m, doubles(m * n, 2), doubles(m * n, 3), s);
  print_checksum(s, sizeof(double[n][n]));
  return 0;
}
