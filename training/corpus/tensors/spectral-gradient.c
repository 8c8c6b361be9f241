// Differentiates along three axes inside many small elements.
#include "../support.h"

static void spectral_gradient(int e, int p, double u[restrict e][p][p][p], double d[restrict p][p],
    double g[restrict 3][e][p][p][p]) {
  for (int c = 0; c < e; c++)
    for (int i = 0; i < p; i++)
      for (int j = 0; j < p; j++)
        for (int k = 0; k < p; k++) {
          double r = 0, s = 0, t = 0;
          for (int l = 0; l < p; l++) {
            r += d[i][l] * u[c][l][j][k];
            s += d[j][l] * u[c][i][l][k];
            t += d[k][l] * u[c][i][j][l];
          }
          g[0][c][i][j][k] = r;
          g[1][c][i][j][k] = s;
          g[2][c][i][j][k] = t;
        }
}

int main(void) {
  const int e = 60, p = 8;
  double (*u)[p][p][p] = allocate(e * p * p * p * sizeof(double));
  double (*d)[p] = allocate(p * p * sizeof(double));
  double (*g)[e][p][p][p] = allocate(3 * e * p * p * p * sizeof(double));
  fill_doubles(u, e * p * p * p);
  fill_doubles(d, p * p);
  for (int repeat = 0; repeat < opaque(110); repeat++) {
    spectral_gradient(e, p, u, d, g);
  }
  report_bytes(g, 3 * e * p * p * p * sizeof(double));
  return 0;
}
