// Factors a symmetric matrix as L D L' without square roots.
#include "../support.h"

static void ldl(size_t n, float a[restrict n][n], float l[restrict n][n], float *restrict d) {
  for (size_t j = 0; j < n; j++) {
    d[j] = a[j][j];
    for (size_t k = 0; k < j; k++)
      d[j] -= l[j][k] * l[j][k] * d[k];
    for (size_t i = j + 1; i < n; i++) {
      float s = a[i][j];
      for (size_t k = 0; k < j; k++)
        s -= l[i][k] * l[j][k] * d[k];
      l[i][j] = s / d[j];
    }
  }
}

int main(void) {
  const size_t n = 250;
  float (*a)[n] = allocate(n * n * sizeof(float));
  float (*l)[n] = allocate(n * n * sizeof(float));
  float *d = allocate(n * sizeof(float));
  fill_floats(a, n * n);
  for (size_t i = 0; i < n; i++)
    a[i][i] += 2 * n;
  for (int pass = 0; pass < opaque(3); pass++) {
    ldl(n, a, l, d);
  }
  report_bytes(l, n * n * sizeof(float));
  report_bytes(d, n * sizeof(float));
  return 0;
}
