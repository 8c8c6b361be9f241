// Rotates pairs of features by an angle that depends on the position.
#include "../support.h"

void rotary_positions(size_t t, size_t h, size_t e, const float *x, const float *co, const float *si,
    float *y) {
  for (size_t p = 0; p < t; p++)
    for (size_t k = 0; k < h; k++)
      for (size_t i = 0; i < e; i++) {
        float a = x[(p * h + k) * 2 * e + 2 * i], b = x[(p * h + k) * 2 * e + 2 * i + 1];
        y[(p * h + k) * 2 * e + 2 * i] = a * co[p * e + i] - b * si[p * e + i];
        y[(p * h + k) * 2 * e + 2 * i + 1] = a * si[p * e + i] + b * co[p * e + i];
      }
}

int main(void) {
  const size_t t = 128, h = 8, e = 32;
  float *x = allocate(t * h * 2 * e * sizeof(float));
  float *co = allocate(t * e * sizeof(float));
  float *si = allocate(t * e * sizeof(float));
  float *y = allocate(t * h * 2 * e * sizeof(float));
  fill_floats(x, t * h * 2 * e);
  fill_floats(co, t * e);
  fill_floats(si, t * e);
  for (int repeat = 0; repeat < opaque(650); repeat++) {
    rotary_positions(t, h, e, x, co, si, y);
  }
  report_bytes(y, t * h * 2 * e * sizeof(float));
  return 0;
}
