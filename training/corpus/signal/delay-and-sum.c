// Steers an array of microphones in several directions.
#include "../support.h"

static void delay_and_sum(int m, int b, int n, const float *x, const float *gain, float *y,
    const int *delay) {
  for (int d = 0; d < b; d++)
    for (int i = 0; i < n; i++) {
      float s = 0;
      for (int k = 0; k < m; k++)
        s += gain[k] * x[k * (n + 64) + i + delay[d * m + k]];
      y[d * n + i] = s;
    }
}

int main(void) {
  const int m = 16, b = 24, n = 1500;
  float *x = allocate(m * (n + 64) * sizeof(float));
  float *gain = allocate(m * sizeof(float));
  float *y = allocate(b * n * sizeof(float));
  int *delay = allocate(b * m * sizeof(int));
  fill_floats(x, m * (n + 64));
  fill_floats(gain, m);
  fill_ints(delay, b * m, 64);
  for (int round = 0; round < opaque(150); round++) {
    delay_and_sum(m, b, n, x, gain, y, delay);
  }
  report_bytes(y, b * n * sizeof(float));
  return 0;
}
