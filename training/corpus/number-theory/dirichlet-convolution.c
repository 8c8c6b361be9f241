// The Dirichlet convolution of two arithmetic functions.
#include "../support.h"

enum { ROUNDS = 20 };

void convolve(size_t n, const uint32_t *f, const uint32_t *g, uint32_t *h) {
  for (size_t d = 1; d < n; d++)
    for (size_t k = 1; d * k < n; k++) h[d * k] += f[d] * g[k];
}

int main(void) {
  size_t n = opaque(40000);
  uint32_t *f = allocate(4 * n), *g = allocate(4 * n), *h = allocate(4 * n);
  fill_ints(f, n, 1000);
  fill_ints(g, n, 1000);
  for (int t = 0; t < ROUNDS; t++) convolve(n, f, g, h);
  report_bytes(h, 4 * n);
}
