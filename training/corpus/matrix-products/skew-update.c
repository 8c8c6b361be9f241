// Adds a skew-symmetric update of two factors to a strict upper triangle.
#include "../support.h"

void skew_update(int n, int p, const float *a, const float *b, float *c) {
  for (int k = 0; k < p; k++)
    for (int i = 0; i < n; i++)
      for (int j = i + 1; j < n; j++)
        c[i * n + j] += a[i * p + k] * b[j * p + k] - b[i * p + k] * a[j * p + k];
}

int main(void) {
  const int n = 210, p = 150;
  float *a = allocate(n * p * sizeof(float));
  float *b = allocate(n * p * sizeof(float));
  float *c = allocate(n * n * sizeof(float));
  fill_floats(a, n * p);
  fill_floats(b, n * p);
  fill_floats(c, n * n);
  for (int repeat = 0; repeat < opaque(4); repeat++) {
    skew_update(n, p, a, b, c);
  }
  report_bytes(c, n * n * sizeof(float));
  return 0;
}
