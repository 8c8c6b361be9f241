// The lower triangle of G = decay G + X X^T.
#include "support.h"

void update(size_t n, size_t m, double decay, const double *x, double *g) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j <= i; j++) {
      g[i * n + j] *= decay;
      for (size_t k = 0; k < m; k++)
        g[i * n + j] += x[i * m + k] * x[j * m + k];
    }
}

int main(void) {
  size_t n = 1000, m = 700;
  double *g = doubles(n * n, 1);
  update(n, m, 0.9, doubles(n * m, 2), g);
  print_checksum(g, sizeof(double[n][n]));
  return 0;
}
