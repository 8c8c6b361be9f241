// Blurs along rows and then down columns.
#include "../support.h"

static void separable_blur(int h, int w, int k, float in[h + k][w + k], const float *tap,
    float tmp[h + k][w], float out[h][w]) {
  for (int y = 0; y < h + k; y++)
    for (int x = 0; x < w; x++) {
      float s = 0;
      for (int i = 0; i < k; i++)
        s += tap[i] * in[y][x + i];
      tmp[y][x] = s;
    }
  for (int x = 0; x < w; x++)
    for (int y = 0; y < h; y++) {
      float s = 0;
      for (int i = 0; i < k; i++)
        s += tap[i] * tmp[y + i][x];
      out[y][x] = s;
    }
}

int main(void) {
  int h = opaque(250), w = opaque(300), k = opaque(11);
  float (*in)[w + k] = allocate((h + k) * (w + k) * sizeof(float));
  float *tap = allocate(k * sizeof(float));
  float (*tmp)[w] = allocate((h + k) * w * sizeof(float));
  float (*out)[w] = allocate(h * w * sizeof(float));
  fill_floats(in, (h + k) * (w + k));
  fill_floats(tap, k);
  for (int repeat = 0; repeat < opaque(7); repeat++) {
    separable_blur(h, w, k, in, tap, tmp, out);
  }
  report_bytes(tmp, (h + k) * w * sizeof(float));
  report_bytes(out, h * w * sizeof(float));
  return 0;
}
