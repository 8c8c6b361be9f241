// Spreads the channels of a tensor over blocks of pixels.
#include "../support.h"

static void depth_to_space(size_t c, size_t n, size_t s, const int16_t *in, int16_t *out) {
  for (size_t p = 0; p < c; p++)
    for (size_t y = 0; y < n; y++)
      for (size_t x = 0; x < n; x++)
        for (size_t i = 0; i < s; i++)
          for (size_t j = 0; j < s; j++)
            out[(p * n * s + y * s + i) * n * s + x * s + j] = in[(((p * s + i) * s + j) * n + y) * n + x];
}

int main(void) {
  size_t c = opaque(6), n = opaque(60), s = opaque(3);
  int16_t *in = allocate(c * s * s * n * n * sizeof(int16_t));
  int16_t *out = allocate(c * n * s * n * s * sizeof(int16_t));
  fill_bytes(in, c * s * s * n * n * sizeof(int16_t), 256);
  for (int repeat = 0; repeat < opaque(7); repeat++) {
    depth_to_space(c, n, s, in, out);
  }
  report_bytes(out, c * n * s * n * s * sizeof(int16_t));
  return 0;
}
