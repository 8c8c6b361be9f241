// Filters a signal with a finite impulse response.
#include "../support.h"

static void fir_direct(int n, int k, const float *x, const float *h, float *y) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int j = 0; j < k; j++)
      s += h[j] * x[i + k - 1 - j];
    y[i] = s;
  }
}

int main(void) {
  int n = opaque(12000), k = opaque(63);
  float *x = allocate((n + k) * sizeof(float));
  float *h = allocate(k * sizeof(float));
  float *y = allocate(n * sizeof(float));
  fill_floats(x, n + k);
  fill_floats(h, k);
  for (int run = 0; run < opaque(12); run++) {
    fir_direct(n, k, x, h, y);
  }
  report_bytes(y, n * sizeof(float));
  return 0;
}
