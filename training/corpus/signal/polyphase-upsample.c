// Raises a sample rate with one short filter for each phase.
#include "../support.h"

static void polyphase_upsample(int n, int p, int k, const float *restrict x, float h[restrict k][p],
    float y[restrict n][p]) {
  for (int i = 0; i < n; i++)
    for (int f = 0; f < p; f++) {
      y[i][f] = 0;
      for (int j = 0; j < k; j++)
        y[i][f] += h[j][f] * x[i + j];
    }
}

int main(void) {
  const int n = 5000, p = 6, k = 12;
  float *x = allocate((n + k) * sizeof(float));
  float (*h)[p] = allocate(k * p * sizeof(float));
  float (*y)[p] = allocate(n * p * sizeof(float));
  fill_floats(x, n + k);
  fill_floats(h, k * p);
  for (int pass = 0; pass < opaque(430); pass++) {
    polyphase_upsample(n, p, k, x, h, y);
  }
  report_bytes(y, n * p * sizeof(float));
  return 0;
}
