// Multiplies a matrix by a vector and adds a bias.
#include "../support.h"

static void row_dots(size_t n, size_t m, const float *restrict a, const float *restrict x,
    const float *restrict b, float *restrict y) {
  for (size_t i = 0; i < n; i++) {
    float s = b[i];
    for (size_t j = 0; j < m; j++)
      s += a[i * m + j] * x[j];
    y[i] = s;
  }
}

int main(void) {
  size_t n = opaque(500), m = opaque(700);
  float *a = allocate(n * m * sizeof(float));
  float *x = allocate(m * sizeof(float));
  float *b = allocate(n * sizeof(float));
  float *y = allocate(n * sizeof(float));
  fill_floats(a, n * m);
  fill_floats(x, m);
  fill_floats(b, n);
  for (int run = 0; run < opaque(19); run++) {
    row_dots(n, m, a, x, b, y);
  }
  report_bytes(y, n * sizeof(float));
  return 0;
}
