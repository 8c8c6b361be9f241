// Applies a dilated causal convolution with a leaky rectifier and a skip.
#include "../support.h"

enum { GAP = 8 };

static void dilated_temporal(int c, int t, float x[restrict c][t], float w[restrict c][c][2],
    float y[restrict c][t]) {
  for (int o = 0; o < c; o++) {
    for (int s = 0; s < t; s++)
      y[o][s] = -2 * c;
    for (int i = 0; i < c; i++)
      for (int s = GAP; s < t; s++)
        y[o][s] += w[o][i][0] * x[i][s - GAP] + w[o][i][1] * x[i][s];
    for (int s = 0; s < t; s++)
      y[o][s] = x[o][s] + (y[o][s] > 0 ? y[o][s] : 0.1f * y[o][s]);
  }
}

int main(void) {
  const int c = 24, t = 600;
  float (*x)[t] = allocate(c * t * sizeof(float));
  float (*w)[c][2] = allocate(c * c * 2 * sizeof(float));
  float (*y)[t] = allocate(c * t * sizeof(float));
  fill_floats(x, c * t);
  fill_floats(w, c * c * 2);
  for (int repeat = 0; repeat < opaque(280); repeat++) {
    dilated_temporal(c, t, x, w, y);
  }
  report_bytes(y, c * t * sizeof(float));
  return 0;
}
