// Adds a residual and scales each token by its root mean square.
#include <math.h>
#include "../support.h"

static void residual_rms_norm(size_t t, size_t n, const float *restrict x, const float *restrict skip,
    const float *restrict gain, float *restrict y) {
  for (size_t i = 0; i < t; i++) {
    float s = 0;
    for (size_t j = 0; j < n; j++) {
      y[i * n + j] = x[i * n + j] + skip[i * n + j];
      s += y[i * n + j] * y[i * n + j];
    }
    s = 1 / sqrtf(s / n);
    for (size_t j = 0; j < n; j++)
      y[i * n + j] *= s * gain[j];
  }
}

int main(void) {
  const size_t t = 128, n = 768;
  float *x = allocate(t * n * sizeof(float));
  float *skip = allocate(t * n * sizeof(float));
  float *gain = allocate(n * sizeof(float));
  float *y = allocate(t * n * sizeof(float));
  fill_floats(x, t * n);
  fill_floats(skip, t * n);
  fill_floats(gain, n);
  for (int pass = 0; pass < opaque(56); pass++) {
    residual_rms_norm(t, n, x, skip, gain, y);
  }
  report_bytes(y, t * n * sizeof(float));
  return 0;
}
