// Takes a softmax over planar classes with an approximate exponential.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }

int main(void) {
  int c = opaque(20), p = opaque(4000);
  float *x = allocate(c * p * sizeof(float));
  float *y = allocate(c * p * sizeof(float));
  fill_floats(x, c * p);
  for (int run = 0; run < opaque(31); run++) {
    for (int i = 0; i < p; i++) {
      float top = 0, total = 0;
      for (int k = 0; k < c; k++)
        top = maxf(top, x[k * p + i]);
      for (int k = 0; k < c; k++) {
        float e = 1 + (x[k * p + i] - top) / 64;
        for (int j = 0; j < 6; j++)
          e *= e;
        y[k * p + i] = e;
        total += e;
      }
      for (int k = 0; k < c; k++)
        y[k * p + i] /= total;
    }
  }
  report_bytes(y, c * p * sizeof(float));
  return 0;
}
