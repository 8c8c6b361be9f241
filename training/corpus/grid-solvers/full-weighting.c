// Multigrid restriction by full weighting, injected back into the fine grid.
#include "../support.h"

enum { ROUNDS = 120 };

static void coarsen(int m, double c[m][m], double f[2 * m + 1][2 * m + 1]) {
  static const double weight[3] = {0.25, 0.5, 0.25};
  for (int i = 0; i < m; i++)
    for (int j = 0; j < m; j++) {
      c[i][j] = 0;
      for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) c[i][j] += weight[a] * weight[b] * f[2 * i + a][2 * j + b];
    }
}

int main(void) {
  int m = opaque(160), n = 2 * m + 1;
  double (*f)[n] = allocate(8 * n * n), (*c)[m] = allocate(8 * m * m);
  fill_doubles(f, n * n);
  for (int t = 0; t < ROUNDS; t++) {
    coarsen(m, c, f);
    for (int i = 0; i < m; i++)
      for (int j = 0; j < m; j++) f[2 * i + 1][2 * j + 1] = c[i][j];
  }
  report_bytes(c, 8 * m * m);
}
