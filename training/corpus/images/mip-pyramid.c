// Builds every half-size level of a four-channel texture.
#include "../support.h"

enum { N = 256, ROUNDS = 100 };
static uint8_t levels[N * N * 6];

static void halve(uint8_t *to, const uint8_t *from, int n) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      for (int c = 0; c < 4; c++) {
        const uint8_t *p = from + 16 * n * y + 8 * x + c;
        to[4 * (y * n + x) + c] = (p[0] + p[4] + p[8 * n] + p[8 * n + 4] + 2) / 4;
      }
}

int main(void) {
  fill_bytes(levels, 4 * N * N, 256);
  for (int t = 0; t < ROUNDS; t++) {
    uint8_t *level = levels;
    for (int n = N; n > 1; level += 4 * n * n, n /= 2) halve(level + 4 * n * n, level, n / 2);
    levels[t] += level[0];
  }
  report_bytes(levels, sizeof levels);
}
