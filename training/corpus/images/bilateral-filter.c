// Edge-preserving smoothing with tabulated weights and clamped borders.
#include "../support.h"

enum { N = 120, R = 2, ROUNDS = 12 };
static uint8_t in[N][N], out[N][N];

static int clamp(int v) { return v < 0 ? 0 : v >= N ? N - 1 : v; }

int main(void) {
  int likeness[256];
  fill_bytes(in, sizeof in, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int d = 0; d < 256; d++) likeness[d] = 100000 / (100 + t + d * d);
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        int sum = 0, total = 0;
        for (int i = -R; i <= R; i++)
          for (int j = -R; j <= R; j++) {
            int v = in[clamp(y + i)][clamp(x + j)];
            int weight = likeness[__builtin_abs(v - in[y][x])] * (9 - i * i - j * j);
            sum += weight * v, total += weight;
          }
        out[y][x] ^= sum / total;
      }
  }
  report_bytes(out, sizeof out);
}
