// The position of every grid cell along a Hilbert curve.
#include "../support.h"

enum { N = 128, ROUNDS = 23 };
static uint32_t sum[N][N];

static uint32_t hilbert(uint32_t x, uint32_t y, int order) {
  uint32_t d = 0;
  for (uint32_t s = 1u << (order - 1); s; s >>= 1) {
    uint32_t right = (x & s) != 0, up = (y & s) != 0;
    d += s * s * (3 * right ^ up);
    if (up) continue;
    uint32_t old = x;
    x = y ^ -right;
    y = old ^ -right;
  }
  return d;
}

int main(void) {
  int order = opaque(10);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) sum[y][x] += hilbert(x + t, y + 3 * t, order);
  report_bytes(sum, sizeof sum);
}
