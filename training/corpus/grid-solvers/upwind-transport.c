// Carries a tracer through a wind field with upwind fluxes.
#include "../support.h"

enum { H = 180, W = 260, ROUNDS = 60 };
static double q[H][W], wind[H][W], east[H][W], north[H][W];

int main(void) {
  fill_doubles(q, H * W);
  fill_doubles(wind, H * W);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < H; i++)
      for (int j = 1; j < W; j++) east[i][j] = (wind[i][j] - 1) * (wind[i][j] > 1 ? q[i][j - 1] : q[i][j]);
    for (int j = 0; j < W; j++)
      for (int i = 1; i < H; i++) north[i][j] = wind[i][j] * q[i - 1][j];
    for (int i = 1; i < H - 1; i++)
      for (int j = 0; j < W - 1; j++)
        q[i][j] += 0.1 * (east[i][j] - east[i][j + 1] + north[i][j] - north[i + 1][j]);
  }
  report_bytes(q, sizeof q);
}
