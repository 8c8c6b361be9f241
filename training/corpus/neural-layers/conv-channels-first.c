// Applies a 3 by 3 convolution layer to planar channels.
#include "../support.h"

enum { C = 12, K = 16, N = 32 };
static float in[C][N + 2][N + 2], w[K][C][3][3], bias[K], out[K][N][N];

static void conv_channels_first(void) {
  for (int k = 0; k < K; k++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        float s = bias[k];
        for (int c = 0; c < C; c++)
          for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
              s += w[k][c][i][j] * in[c][y + i][x + j];
        out[k][y][x] = s;
      }
}

int main(void) {
  fill_floats(in, C * (N + 2) * (N + 2));
  fill_floats(w, K * C * 3 * 3);
  fill_floats(bias, K);
  for (int pass = 0; pass < opaque(6); pass++) {
    conv_channels_first();
  }
  report_bytes(out, sizeof out);
  return 0;
}
