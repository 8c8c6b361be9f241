// Halves an image with a binomial filter in fixed point.
#include "../support.h"

static void binomial_shrink(size_t h, size_t w, const uint8_t *restrict in, uint16_t *restrict row,
    uint8_t *restrict out) {
  for (size_t y = 0; y <= 2 * h; y++)
    for (size_t x = 0; x < w; x++)
      row[y * w + x] = in[y * (2 * w + 1) + 2 * x] + 2 * in[y * (2 * w + 1) + 2 * x + 1] +
          in[y * (2 * w + 1) + 2 * x + 2];
  for (size_t y = 0; y < h; y++)
    for (size_t x = 0; x < w; x++)
      out[y * w + x] = (row[2 * y * w + x] + 2 * row[(2 * y + 1) * w + x] + row[(2 * y + 2) * w + x] +
          8) >> 4;
}

int main(void) {
  const size_t h = 200, w = 256;
  uint8_t *in = allocate((2 * h + 1) * (2 * w + 1) * sizeof(uint8_t));
  uint16_t *row = allocate((2 * h + 1) * w * sizeof(uint16_t));
  uint8_t *out = allocate(h * w * sizeof(uint8_t));
  fill_bytes(in, (2 * h + 1) * (2 * w + 1), 256);
  for (int pass = 0; pass < opaque(320); pass++) {
    binomial_shrink(h, w, in, row, out);
  }
  report_bytes(row, (2 * h + 1) * w * sizeof(uint16_t));
  report_bytes(out, h * w * sizeof(uint8_t));
  return 0;
}
