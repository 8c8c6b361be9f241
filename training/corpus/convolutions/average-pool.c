// Averages 4 by 4 blocks of an image with its channels last.
#include "../support.h"

static void average_pool(size_t n, size_t c, const float *in, float *out) {
  for (size_t y = 0; y < n; y++)
    for (size_t x = 0; x < n; x++)
      for (size_t k = 0; k < c; k++) {
        float s = 0;
        for (size_t i = 0; i < 4; i++)
          for (size_t j = 0; j < 4; j++)
            s += in[((4 * y + i) * 4 * n + 4 * x + j) * c + k];
        out[(y * n + x) * c + k] = s / 16;
      }
}

int main(void) {
  const size_t n = 32, c = 24;
  float *in = allocate(4 * n * 4 * n * c * sizeof(float));
  float *out = allocate(n * n * c * sizeof(float));
  fill_floats(in, 4 * n * 4 * n * c);
  for (int pass = 0; pass < opaque(270); pass++) {
    average_pool(n, c, in, out);
  }
  report_bytes(out, n * n * c * sizeof(float));
  return 0;
}
