// Applies a recursive filter to interleaved channels, one channel at a time.
#include "../support.h"

static void iir_channels(int n, int c, float x[n][c], const float *a, float y[n][c]) {
  for (int k = 0; k < c; k++)
    for (int i = 4; i < n; i++) {
      float s = x[i][k];
      for (int j = 0; j < 4; j++)
        s += 0.15f * a[j] * y[i - 1 - j][k];
      y[i][k] = s;
    }
}

int main(void) {
  int n = opaque(3000), c = opaque(32);
  float (*x)[c] = allocate(n * c * sizeof(float));
  float *a = allocate(4 * sizeof(float));
  float (*y)[c] = allocate(n * c * sizeof(float));
  fill_floats(x, n * c);
  fill_floats(a, 4);
  for (int pass = 0; pass < opaque(15); pass++) {
    iir_channels(n, c, x, a, y);
  }
  report_bytes(y, n * c * sizeof(float));
  return 0;
}
