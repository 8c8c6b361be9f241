// Rescales channels by gates computed from their means.
#include "../support.h"

enum { P = 900, C = 64, R = 8 };
static float x[P][C], down[R][C], up[C][R], mean[C], mid[R], y[P][C];

static void squeeze_excite(void) {
  for (int c = 0; c < C; c++) {
    mean[c] = 0;
    for (int p = 0; p < P; p++)
      mean[c] += x[p][c] / P;
  }
  for (int r = 0; r < R; r++) {
    mid[r] = 0;
    for (int c = 0; c < C; c++)
      mid[r] += down[r][c] * mean[c];
  }
  for (int c = 0; c < C; c++) {
    float g = 0;
    for (int r = 0; r < R; r++)
      g += up[c][r] * mid[r];
    g /= 100 + g;
    for (int p = 0; p < P; p++)
      y[p][c] = g * x[p][c];
  }
}

int main(void) {
  fill_floats(x, P * C);
  fill_floats(down, R * C);
  fill_floats(up, C * R);
  for (int round = 0; round < opaque(42); round++) {
    squeeze_excite();
  }
  report_bytes(mean, sizeof mean);
  report_bytes(mid, sizeof mid);
  report_bytes(y, sizeof y);
  return 0;
}
