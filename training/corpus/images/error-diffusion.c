// Floyd-Steinberg dithering of a grey image.
#include "../support.h"

enum { H = 240, W = 320, ROUNDS = 20 };
static uint8_t grey[H][W], ink[H][W];
static short carry[H + 1][W + 2];

int main(void) {
  fill_bytes(grey, sizeof grey, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++) {
        int value = grey[y][x] + carry[y][x + 1] / 16, error = value > 127 ? value - 255 : value;
        ink[y][x] += value > 127;
        carry[y][x + 1] = 0;
        carry[y][x + 2] += 7 * error;
        carry[y + 1][x] += 3 * error;
        carry[y + 1][x + 1] += 5 * error;
        carry[y + 1][x + 2] = error;
      }
  report_bytes(ink, sizeof ink);
}
