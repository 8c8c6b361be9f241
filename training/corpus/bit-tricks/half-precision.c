// Rounds floats' bit patterns to half precision.
#include "../support.h"

enum { ROUNDS = 720 };

static uint16_t to_half(uint32_t f) {
  uint32_t sign = f >> 16 & 0x8000, fraction = f & 0x7fffff;
  int exponent = (int)(f >> 23 & 255) - 112;
  if (exponent >= 31) return sign | 0x7c00;
  if (exponent < -10) return sign;
  if (exponent <= 0) return sign | (fraction | 0x800000) >> (14 - exponent);
  return sign | ((exponent << 10) + ((fraction + 0xfff + (fraction >> 13 & 1)) >> 13));
}

int main(void) {
  int n = opaque(15000);
  uint32_t *in = allocate(4 * n);
  uint16_t *out = allocate(2 * n);
  fill_ints(in, n, 48 << 23);
  for (uint32_t t = 0; t < ROUNDS; t++)
    for (int i = 0; i < n; i++) out[i] += to_half(in[i] + (98 << 23) + t);
  report_bytes(out, 2 * n);
}
