// Accumulates the Kronecker product of two small matrices.
#include "../support.h"

enum { ROUNDS = 80 };

void kronecker(int n, int m, float *restrict out, const float *a, const float *b) {
  for (int k = 0; k < m; k++)
    for (int l = 0; l < m; l++)
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) out[(i * m + k) * n * m + j * m + l] += a[i * n + j] * b[k * m + l];
}

int main(void) {
  int n = opaque(18), m = opaque(20);
  float *a = allocate(4 * n * n), *b = allocate(4 * m * m), *out = allocate(4 * n * n * m * m);
  fill_floats(a, n * n);
  fill_floats(b, m * m);
  for (int t = 0; t < ROUNDS; t++) kronecker(n, m, out, a, b);
  report_bytes(out, 4 * n * n * m * m);
}
