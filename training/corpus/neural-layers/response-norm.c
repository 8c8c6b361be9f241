// Divides each activation by the energy of neighbouring channels.
#include <math.h>
#include "../support.h"

#define C 32
#define N 48
static float x[C + 4][N][N], y[C][N][N];

static float sqf(float x) { return x * x; }

void response_norm(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int c = 0; c < C; c++) {
        float s = 0;
        for (int k = 0; k < 5; k++)
          s += sqf(x[c + k][i][j]);
        y[c][i][j] = x[c + 2][i][j] / sqrtf(2 + 0.1f * s);
      }
}

int main(void) {
  fill_floats(x, (C + 4) * N * N);
  for (int repeat = 0; repeat < opaque(23); repeat++) {
    response_norm();
  }
  report_bytes(y, sizeof y);
  return 0;
}
