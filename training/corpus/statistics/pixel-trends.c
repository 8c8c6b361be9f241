// Fits a straight line through time at every pixel.
#include "../support.h"

enum { T = 40, H = 64, W = 96 };
static float x[T][H][W], slope[H][W], level[H][W];

void pixel_trends(void) {
  for (int i = 0; i < H; i++)
    for (int j = 0; j < W; j++) {
      float s = 0, st = 0;
      for (int t = 0; t < T; t++) {
        s += x[t][i][j];
        st += (t - (T - 1) / 2.0f) * x[t][i][j];
      }
      level[i][j] = s / T;
      slope[i][j] = 12 * st / (T * (T * T - 1));
    }
}

int main(void) {
  fill_floats(x, T * H * W);
  for (int round = 0; round < opaque(40); round++) {
    pixel_trends();
  }
  report_bytes(slope, sizeof slope);
  report_bytes(level, sizeof level);
  return 0;
}
