// Converts packed RGB to luma and two chroma planes in fixed point.
#include "../support.h"

enum { ROUNDS = 100 };

void convert(int n, const uint8_t *rgb, uint8_t *y, uint8_t *u, uint8_t *v) {
  for (int i = 0; i < n; i++, rgb += 3) {
    y[i] = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8;
    u[i] = (32768 - 43 * rgb[0] - 84 * rgb[1] + 127 * rgb[2]) >> 8;
    v[i] = (32768 + 127 * rgb[0] - 106 * rgb[1] - 21 * rgb[2]) >> 8;
  }
}

int main(void) {
  int n = opaque(320 * 240);
  uint8_t *a = allocate(3 * n), *b = allocate(3 * n);
  fill_bytes(a, 3 * n, 256);
  for (int t = 0; t < ROUNDS; t++) {
    a[t] ^= b[t];
    convert(n, a, b, b + n, b + 2 * n);
  }
  report_bytes(b, 3 * n);
}
