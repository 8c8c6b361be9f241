// Computes the commutator AB - BA in one nest.
#include "../support.h"

void commutator(size_t n, float a[n][n], float b[n][n], float c[n][n]) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++) {
      float ab = 0, ba = 0;
      for (size_t k = 0; k < n; k++) {
        ab += a[i][k] * b[k][j];
        ba += b[i][k] * a[k][j];
      }
      c[i][j] = ab - ba;
    }
}

int main(void) {
  const size_t n = 160;
  float (*a)[n] = allocate(n * n * sizeof(float));
  float (*b)[n] = allocate(n * n * sizeof(float));
  float (*c)[n] = allocate(n * n * sizeof(float));
  fill_floats(a, n * n);
  fill_floats(b, n * n);
  for (int run = 0; run < opaque(1); run++) {
    commutator(n, a, b, c);
  }
  report_bytes(c, n * n * sizeof(float));
  return 0;
}
