// Advances pressure and velocity on a staggered grid.
#include "../support.h"

static void staggered_acoustics(int n, int m, double p[n][m], double vx[n][m], double vy[n][m]) {
  for (int t = 0; t < 10; t++) {
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++)
        vy[i][j] -= 0.3 * (p[i][j] - p[i - 1][j]);
    for (int i = 0; i < n; i++)
      for (int j = 1; j < m; j++)
        vx[i][j] -= 0.3 * (p[i][j] - p[i][j - 1]);
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < m - 1; j++)
        p[i][j] -= 0.3 * (vx[i][j + 1] - vx[i][j] + vy[i + 1][j] - vy[i][j]);
  }
}

int main(void) {
  int n = opaque(200), m = opaque(260);
  double (*p)[m] = allocate(n * m * sizeof(double));
  double (*vx)[m] = allocate(n * m * sizeof(double));
  double (*vy)[m] = allocate(n * m * sizeof(double));
  fill_doubles(p, n * m);
  fill_doubles(vx, n * m);
  fill_doubles(vy, n * m);
  for (int repeat = 0; repeat < opaque(14); repeat++) {
    staggered_acoustics(n, m, p, vx, vy);
  }
  report_bytes(p, n * m * sizeof(double));
  report_bytes(vx, n * m * sizeof(double));
  report_bytes(vy, n * m * sizeof(double));
  return 0;
}
