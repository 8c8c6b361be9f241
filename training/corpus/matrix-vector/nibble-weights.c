// Multiplies a vector by a matrix of four-bit weights with a scale per block.
#include "../support.h"

enum { N = 512, B = 32 };
static uint8_t w[N][B][16];
static int8_t x[B][32];
static float scale[N][B], y[N];

static void nibble_weights(void) {
  for (int i = 0; i < N; i++) {
    y[i] = 0;
    for (int b = 0; b < B; b++) {
      int s = 0;
      for (int k = 0; k < 16; k++)
        s += ((w[i][b][k] & 15) - 8) * x[b][k] + ((w[i][b][k] >> 4) - 8) * x[b][k + 16];
      y[i] += s * scale[i][b];
    }
  }
}

int main(void) {
  fill_bytes(w, N * B * 16, 256);
  fill_bytes(x, B * 32, 256);
  fill_floats(scale, N * B);
  for (int repeat = 0; repeat < opaque(130); repeat++) {
    nibble_weights();
  }
  report_bytes(y, sizeof y);
  return 0;
}
