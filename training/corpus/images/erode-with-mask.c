// Grey-level erosion by an arbitrary structuring element.
#include "../support.h"

enum { H = 160, W = 200, K = 5, ROUNDS = 12 };
static uint8_t in[H + K][W + K], out[H][W], mask[K][K];

int main(void) {
  fill_bytes(in, sizeof in, 256);
  for (int t = 0; t < ROUNDS; t++) {
    fill_bytes(mask, sizeof mask, 3);
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++) {
        uint8_t least = 255;
        for (int i = 0; i < K; i++)
          for (int j = 0; j < K; j++)
            if (mask[i][j] && in[y + i][x + j] < least) least = in[y + i][x + j];
        out[y][x] += least;
      }
  }
  report_bytes(out, sizeof out);
}
