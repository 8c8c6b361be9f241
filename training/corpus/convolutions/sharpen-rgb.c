// Sharpens an interleaved colour image with saturation.
#include "../support.h"

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

void sharpen_rgb(int h, int w, uint8_t p[h][w][3], uint8_t out[h][w][3]) {
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++)
      for (int c = 0; c < 3; c++)
        out[y][x][c] = clamp(5 * p[y][x][c] - p[y - 1][x][c] - p[y + 1][x][c] - p[y][x - 1][c] -
            p[y][x + 1][c], 0, 255);
}

int main(void) {
  const int h = 200, w = 301;
  uint8_t (*p)[w][3] = allocate(h * w * 3 * sizeof(uint8_t));
  uint8_t (*out)[w][3] = allocate(h * w * 3 * sizeof(uint8_t));
  fill_bytes(p, h * w * 3, 256);
  for (int round = 0; round < opaque(85); round++) {
    sharpen_rgb(h, w, p, out);
  }
  report_bytes(out, h * w * 3 * sizeof(uint8_t));
  return 0;
}
