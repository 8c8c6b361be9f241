// A quasi-Newton step: a rank-two update of H, then d = H g.
#include "support.h"

void step(int n, double (*h)[n], const double *s, const double *w, const double *g, double *d) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      h[i][j] += s[i] * s[j] - w[i] * w[j];
  for (int i = 0; i < n; i++) {
    d[i] = 0;
    for (int j = 0; j < n; j++)
      d[i] += h[i][j] * g[j];
  }
}

int main(void) {
  int n = 2400;
  double *h = doubles(n * n, 1), *s = doubles(n, 2), *w = doubles(n, 3), *g = doubles(n, 4);
  double *d = doubles(n, 0);
  for (int round = 0; round < 50; round++) {
    step(n, (void *)h, s, w, g, d);
    s[round] = d[round] / n;
  }
  print_checksum(d, sizeof(double[n]));
  return 0;
}
