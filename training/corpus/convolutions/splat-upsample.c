// Doubles an image by adding a scaled kernel for each pixel.
#include "../support.h"

static void splat_upsample(int n, const float *in, const float *k, float *out) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
          out[(2 * y + i) * (2 * n + 2) + 2 * x + j] += in[y * n + x] * k[i * 4 + j];
}

int main(void) {
  const int n = 150;
  float *in = allocate(n * n * sizeof(float));
  float *k = allocate(4 * 4 * sizeof(float));
  float *out = allocate((2 * n + 2) * (2 * n + 2) * sizeof(float));
  fill_floats(in, n * n);
  fill_floats(k, 4 * 4);
  for (int pass = 0; pass < opaque(42); pass++) {
    splat_upsample(n, in, k, out);
  }
  report_bytes(out, (2 * n + 2) * (2 * n + 2) * sizeof(float));
  return 0;
}
