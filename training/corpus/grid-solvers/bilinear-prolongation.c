// Adds a coarse correction to a fine grid by bilinear interpolation.
#include "../support.h"

enum { M = 200, ROUNDS = 60 };
static float coarse[M + 1][M + 1], fine[2 * M][2 * M];

int main(void) {
  fill_floats(coarse, (M + 1) * (M + 1));
  for (int t = 0; t < ROUNDS; t++)
    for (int x = 0; x < M; x++)
      for (int y = 0; y < M; y++) {
        float a = coarse[y][x], b = coarse[y][x + 1], c = coarse[y + 1][x], d = coarse[y + 1][x + 1];
        fine[2 * y][2 * x] += a;
        fine[2 * y][2 * x + 1] += (a + b) / 2;
        fine[2 * y + 1][2 * x] += (a + c) / 2;
        fine[2 * y + 1][2 * x + 1] += (a + b + c + d) / 4;
      }
  report_bytes(fine, sizeof fine);
}
