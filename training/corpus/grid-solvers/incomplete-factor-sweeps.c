// Applies the two triangular factors of a five-point preconditioner.
#include "../support.h"

enum { ROUNDS = 15 };

static void apply(long n, float *restrict z, const float *restrict d, const float *restrict r) {
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n; j++)
      z[i * n + j] = (r[i * n + j] + z[(i - 1) * n + j] + z[i * n + j - 1]) * d[i * n + j] * 0.25f;
  for (long i = n - 2; i >= 0; i--)
    for (long j = n - 2; j >= 0; j--)
      z[i * n + j] += 0.25f * d[i * n + j] * (z[(i + 1) * n + j] + z[i * n + j + 1]);
}

int main(void) {
  long n = opaque(270);
  float *z = allocate(4 * n * n), *d = allocate(4 * n * n), *r = allocate(4 * n * n);
  fill_floats(d, n * n);
  fill_floats(r, n * n);
  for (int t = 0; t < ROUNDS; t++) apply(n, z, d, r);
  report_bytes(z, 4 * n * n);
}
