// Applies a polynomial of an integer matrix to a vector by Horner's rule.
#include "../support.h"

void matrix_polynomial(int n, uint32_t a[n][n], const uint32_t *x, const uint32_t *c, uint32_t *y,
    uint32_t *z) {
  for (int d = 0; d < 8; d++) {
    for (int i = 0; i < n; i++)
      z[i] = c[d] * x[i];
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        z[i] += a[i][j] * y[j];
    for (int i = 0; i < n; i++)
      y[i] = z[i];
  }
}

int main(void) {
  const int n = 384;
  uint32_t (*a)[n] = allocate(n * n * sizeof(uint32_t));
  uint32_t *x = allocate(n * sizeof(uint32_t));
  uint32_t *c = allocate(8 * sizeof(uint32_t));
  uint32_t *y = allocate(n * sizeof(uint32_t));
  uint32_t *z = allocate(n * sizeof(uint32_t));
  fill_ints(a, n * n, 100);
  fill_ints(x, n, 100);
  fill_ints(c, 8, 100);
  for (int repeat = 0; repeat < opaque(5); repeat++) {
    matrix_polynomial(n, a, x, c, y, z);
  }
  report_bytes(y, n * sizeof(uint32_t));
  report_bytes(z, n * sizeof(uint32_t));
  return 0;
}
