// Filters an image with a 5 by 5 kernel.
#include "../support.h"

enum { H = 240, W = 320 };
static float in[H + 4][W + 4], k[5][5], out[H][W];

static void dense_five(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) {
      float s = 0;
      for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
          s += k[i][j] * in[y + i][x + j];
      out[y][x] = s;
    }
}

int main(void) {
  fill_floats(in, (H + 4) * (W + 4));
  fill_floats(k, 5 * 5);
  for (int pass = 0; pass < opaque(35); pass++) {
    dense_five();
  }
  report_bytes(out, sizeof out);
  return 0;
}
