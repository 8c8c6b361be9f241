// Resamples several tracks at a fractional rate with cubic interpolation.
#include "../support.h"

static void cubic_resample(int c, int n, const float *restrict x, float *restrict y) {
  for (int k = 0; k < c; k++)
    for (int i = 0; i < n; i++) {
      float at = 0.91875f * i;
      int p = at;
      float t = at - p, a = x[k * n + p], b = x[k * n + p + 1], d = x[k * n + p + 2], e = x[k * n + p + 3];
      y[k * n + i] = b + 0.5f * t * (d - a + t * (2 * a - 5 * b + 4 * d - e + t * (3 * (b - d) + e - a)));
    }
}

int main(void) {
  int c = opaque(4), n = opaque(12000);
  float *x = allocate(c * n * sizeof(float));
  float *y = allocate(c * n * sizeof(float));
  fill_floats(x, c * n);
  for (int repeat = 0; repeat < opaque(57); repeat++) {
    cubic_resample(c, n, x, y);
  }
  report_bytes(y, c * n * sizeof(float));
  return 0;
}
