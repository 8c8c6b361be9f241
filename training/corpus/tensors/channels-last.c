// Moves the channels of a batch of byte images last and converts them.
#include "../support.h"

void channels_last(size_t b, size_t c, size_t h, size_t w, const uint8_t *in, float *out) {
  for (size_t i = 0; i < b; i++)
    for (size_t k = 0; k < c; k++)
      for (size_t y = 0; y < h; y++)
        for (size_t x = 0; x < w; x++)
          out[((i * h + y) * w + x) * c + k] = in[((i * c + k) * h + y) * w + x] / 255.0f;
}

int main(void) {
  const size_t b = 4, c = 12, h = 50, w = 70;
  uint8_t *in = allocate(b * c * h * w * sizeof(uint8_t));
  float *out = allocate(b * h * w * c * sizeof(float));
  fill_bytes(in, b * c * h * w, 256);
  for (int run = 0; run < opaque(69); run++) {
    channels_last(b, c, h, w, in, out);
  }
  report_bytes(out, b * h * w * c * sizeof(float));
  return 0;
}
