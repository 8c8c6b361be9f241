// Filters 16-bit samples with folded symmetric taps and saturates.
#include "../support.h"

#define N 20000
#define K 16
static int16_t x[N + 2 * K], y[N];
static int8_t h[K];

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

static void fir_symmetric_fixed(void) {
  for (int i = 0; i < N; i++) {
    int s = 0;
    for (int j = 0; j < K; j++)
      s += h[j] * (x[i + j] + x[i + 2 * K - 1 - j]);
    y[i] = clamp((s + 128) >> 8, -32768, 32767);
  }
}

int main(void) {
  fill_bytes(x, sizeof x, 256);
  fill_bytes(h, K, 256);
  for (int run = 0; run < opaque(200); run++) {
    fir_symmetric_fixed();
  }
  report_bytes(y, sizeof y);
  return 0;
}
