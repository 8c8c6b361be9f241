// Multiplicative updates of one factor of a non-negative factorisation.
#include "../support.h"

enum { ROUNDS = 6 };

static void update(int n, int r, double v[n][n], double w[n][r], double h[r][n], double fit[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      fit[i][j] = 0;
      for (int k = 0; k < r; k++) fit[i][j] += w[i][k] * h[k][j];
    }
  for (int k = 0; k < r; k++)
    for (int j = 0; j < n; j++) {
      double above = 0, below = 0;
      for (int i = 0; i < n; i++) above += w[i][k] * v[i][j], below += w[i][k] * fit[i][j];
      h[k][j] *= above / below;
    }
}

int main(void) {
  int n = opaque(160), r = opaque(24);
  void *v = allocate(8 * n * n), *fit = allocate(8 * n * n);
  void *w = allocate(8 * n * r), *h = allocate(8 * n * r);
  fill_doubles(v, n * n);
  fill_doubles(w, n * r);
  fill_doubles(h, n * r);
  for (int t = 0; t < ROUNDS; t++) update(n, r, v, w, h, fit);
  report_bytes(h, 8 * n * r);
}
