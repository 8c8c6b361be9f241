// Applies a layer of one-bit weights by counting agreeing bits.
#include "../support.h"

static void binary_layer(int b, int n, int l, uint64_t x[b][l], uint64_t w[n][l], uint8_t y[b][n]) {
  for (int s = 0; s < b; s++)
    for (int o = 0; o < n; o++) {
      int same = 0;
      for (int k = 0; k < l; k++)
        same += __builtin_popcountll(~(x[s][k] ^ w[o][k]));
      y[s][o] = same > 32 * l;
    }
}

int main(void) {
  int b = opaque(100), n = opaque(256), l = opaque(16);
  uint64_t (*x)[l] = allocate(b * l * sizeof(uint64_t));
  uint64_t (*w)[l] = allocate(n * l * sizeof(uint64_t));
  uint8_t (*y)[n] = allocate(b * n * sizeof(uint8_t));
  fill_bytes(x, b * l * sizeof(uint64_t), 256);
  fill_bytes(w, n * l * sizeof(uint64_t), 256);
  for (int round = 0; round < opaque(59); round++) {
    binary_layer(b, n, l, x, w, y);
  }
  report_bytes(y, b * n * sizeof(uint8_t));
  return 0;
}
