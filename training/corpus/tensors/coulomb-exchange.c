// Contracts a four-index tensor with a density in two ways.
#include "../support.h"

enum { N = 22 };
static double g[N][N][N][N], p[N][N], f[N][N];

void coulomb_exchange(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      double s = 0;
      for (int k = 0; k < N; k++)
        for (int l = 0; l < N; l++)
          s += p[k][l] * (2 * g[i][j][k][l] - g[i][k][j][l]);
      f[i][j] = s;
    }
}

int main(void) {
  fill_doubles(g, N * N * N * N);
  fill_doubles(p, N * N);
  for (int round = 0; round < opaque(25); round++) {
    coulomb_exchange();
  }
  report_bytes(f, sizeof f);
  return 0;
}
