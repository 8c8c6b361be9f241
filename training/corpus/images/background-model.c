// Tracks each pixel's background over video frames and counts the outliers.
#include "../support.h"

enum { FRAMES = 24, H = 90, W = 128, ROUNDS = 20 };
static uint8_t video[FRAMES][H][W];
static int16_t background[H][W];
static uint16_t moving[H][W];

int main(void) {
  fill_bytes(video, sizeof video, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++)
        for (int f = 0; f < FRAMES; f++) {
          int change = video[f][y][x] * 16 - background[y][x];
          moving[y][x] += change > 900 || change < -900;
          background[y][x] += change / 8;
        }
  report_bytes(moving, sizeof moving);
}
