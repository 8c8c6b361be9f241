// Normalises each channel over a batch.
#include <math.h>
#include "../support.h"

static float sqf(float x) { return x * x; }

static void batch_norm(int b, int c, int p, float x[b][c][p], const float *gain, const float *shift,
    float y[b][c][p]) {
  for (int k = 0; k < c; k++) {
    float mean = 0, var = 0;
    for (int s = 0; s < b; s++)
      for (int i = 0; i < p; i++)
        mean += x[s][k][i];
    mean /= b * p;
    for (int s = 0; s < b; s++)
      for (int i = 0; i < p; i++)
        var += sqf(x[s][k][i] - mean);
    float g = gain[k] / sqrtf(var / (b * p) + 1e-5f);
    for (int s = 0; s < b; s++)
      for (int i = 0; i < p; i++)
        y[s][k][i] = g * (x[s][k][i] - mean) + shift[k];
  }
}

int main(void) {
  int b = opaque(16), c = opaque(24), p = opaque(400);
  float (*x)[c][p] = allocate(b * c * p * sizeof(float));
  float *gain = allocate(c * sizeof(float));
  float *shift = allocate(c * sizeof(float));
  float (*y)[c][p] = allocate(b * c * p * sizeof(float));
  fill_floats(x, b * c * p);
  fill_floats(gain, c);
  fill_floats(shift, c);
  for (int round = 0; round < opaque(23); round++) {
    batch_norm(b, c, p, x, gain, shift, y);
  }
  report_bytes(y, b * c * p * sizeof(float));
  return 0;
}
