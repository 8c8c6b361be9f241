// Relaxes a Poisson problem into a second grid and copies it back.
#include "../support.h"

#define N 300
static double u[N][N], f[N][N], v[N][N];

static void poisson_copy_back(void) {
  for (int t = 0; t < 12; t++) {
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        v[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 0.001 * f[i][j]);
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        u[i][j] = v[i][j];
  }
}

int main(void) {
  fill_doubles(u, N * N);
  fill_doubles(f, N * N);
  for (int run = 0; run < opaque(8); run++) {
    poisson_copy_back();
  }
  report_bytes(u, sizeof u);
  report_bytes(v, sizeof v);
  return 0;
}
