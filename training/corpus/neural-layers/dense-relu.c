// Applies a fully connected layer and a rectifier to a batch.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }

static void dense_relu(int b, int n, int m, const float *restrict x, const float *restrict w,
    const float *restrict bias, float *restrict y) {
  for (int s = 0; s < b; s++)
    for (int o = 0; o < m; o++) {
      float a = bias[o];
      for (int i = 0; i < n; i++)
        a += w[o * n + i] * x[s * n + i];
      y[s * m + o] = maxf(0, a - n);
    }
}

int main(void) {
  int b = opaque(48), n = opaque(256), m = opaque(200);
  float *x = allocate(b * n * sizeof(float));
  float *w = allocate(m * n * sizeof(float));
  float *bias = allocate(m * sizeof(float));
  float *y = allocate(b * m * sizeof(float));
  fill_floats(x, b * n);
  fill_floats(w, m * n);
  fill_floats(bias, m);
  for (int repeat = 0; repeat < opaque(3); repeat++) {
    dense_relu(b, n, m, x, w, bias, y);
  }
  report_bytes(y, b * m * sizeof(float));
  return 0;
}
