// Multiplies a three-way tensor by a matrix along its middle mode.
#include "../support.h"

static void middle_mode_product(int n, int m, double x[n][m][n], double u[m][m], double y[n][m][n]) {
  for (int i = 0; i < n; i++)
    for (int r = 0; r < m; r++)
      for (int k = 0; k < n; k++) {
        double s = 0;
        for (int j = 0; j < m; j++)
          s += u[r][j] * x[i][j][k];
        y[i][r][k] = s;
      }
}

int main(void) {
  int n = opaque(44), m = opaque(50);
  double (*x)[m][n] = allocate(n * m * n * sizeof(double));
  double (*u)[m] = allocate(m * m * sizeof(double));
  double (*y)[m][n] = allocate(n * m * n * sizeof(double));
  fill_doubles(x, n * m * n);
  fill_doubles(u, m * m);
  for (int run = 0; run < opaque(3); run++) {
    middle_mode_product(n, m, x, u, y);
  }
  report_bytes(y, n * m * n * sizeof(double));
  return 0;
}
