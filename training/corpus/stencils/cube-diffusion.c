// Diffuses through a cube with a seven-point stencil and alternating planes of time.
#include "../support.h"

void cube_diffusion(int n, double u[restrict 2][n][n][n]) {
  for (int t = 0; t < 8; t++) {
    int a = t & 1, b = 1 - a;
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        for (int k = 1; k < n - 1; k++)
          u[b][i][j][k] = 0.4 * u[a][i][j][k] + 0.1 * (u[a][i - 1][j][k] + u[a][i + 1][j][k] +
              u[a][i][j - 1][k] + u[a][i][j + 1][k] + u[a][i][j][k - 1] + u[a][i][j][k + 1]);
  }
}

int main(void) {
  const int n = 48;
  double (*u)[n][n][n] = allocate(2 * n * n * n * sizeof(double));
  fill_doubles(u, 2 * n * n * n);
  for (int pass = 0; pass < opaque(12); pass++) {
    cube_diffusion(n, u);
  }
  report_bytes(u, 2 * n * n * n * sizeof(double));
  return 0;
}
