// Filters an image, repeating its edge pixels.
#include "../support.h"

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

static void clamped_borders(int h, int w, const float *in, const float *k, float *out) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float s = 0;
      for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
          s += k[i * 5 + j] * in[clamp(y + i - 2, 0, h - 1) * w + clamp(x + j - 2, 0, w - 1)];
      out[y * w + x] = s;
    }
}

int main(void) {
  int h = opaque(180), w = opaque(220);
  float *in = allocate(h * w * sizeof(float));
  float *k = allocate(5 * 5 * sizeof(float));
  float *out = allocate(h * w * sizeof(float));
  fill_floats(in, h * w);
  fill_floats(k, 5 * 5);
  for (int run = 0; run < opaque(24); run++) {
    clamped_borders(h, w, in, k, out);
  }
  report_bytes(out, h * w * sizeof(float));
  return 0;
}
