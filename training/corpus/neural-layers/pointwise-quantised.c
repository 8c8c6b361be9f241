// Mixes byte channels and requantises the sums.
#include "../support.h"

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

void pointwise_quantised(int p, int c, int k, const uint8_t *in, uint8_t *out, const int8_t *w,
    const int *bias, const int *scale) {
  for (int i = 0; i < p; i++)
    for (int o = 0; o < k; o++) {
      int s = bias[o];
      for (int j = 0; j < c; j++)
        s += (in[i * c + j] - 128) * w[o * c + j];
      out[i * k + o] = clamp((s * scale[o] >> 16) + 128, 0, 255);
    }
}

int main(void) {
  const int p = 600, c = 64, k = 48;
  uint8_t *in = allocate(p * c * sizeof(uint8_t));
  uint8_t *out = allocate(p * k * sizeof(uint8_t));
  int8_t *w = allocate(k * c * sizeof(int8_t));
  int *bias = allocate(k * sizeof(int));
  int *scale = allocate(k * sizeof(int));
  fill_bytes(in, p * c, 256);
  fill_bytes(w, k * c, 256);
  fill_ints(bias, k, 100);
  fill_ints(scale, k, 100);
  for (int round = 0; round < opaque(76); round++) {
    pointwise_quantised(p, c, k, in, out, w, bias, scale);
  }
  report_bytes(out, p * k * sizeof(uint8_t));
  return 0;
}
