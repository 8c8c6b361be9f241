// Routes gradients to the largest input of each pooling window.
#include "../support.h"

#define C 16
#define N 40
static float x[C][2 * N][2 * N], dy[C][N][N], dx[C][2 * N][2 * N];

static float maxf(float a, float b) { return a > b ? a : b; }

int main(void) {
  fill_floats(x, C * 2 * N * 2 * N);
  fill_floats(dy, C * N * N);
  for (int round = 0; round < opaque(440); round++) {
    for (int c = 0; c < C; c++)
      for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
          float top = 0;
          for (int a = 0; a < 2; a++)
            for (int b = 0; b < 2; b++)
              top = maxf(top, x[c][2 * i + a][2 * j + b]);
          for (int a = 0; a < 2; a++)
            for (int b = 0; b < 2; b++)
              dx[c][2 * i + a][2 * j + b] = x[c][2 * i + a][2 * j + b] == top ? dy[c][i][j] : 0;
        }
  }
  report_bytes(dx, sizeof dx);
  return 0;
}
