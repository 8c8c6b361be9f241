// Scores corners from windowed products of gradients.
#include "../support.h"

#define N 220
static float p[N][N], gx[N][N], gy[N][N], out[N][N];

static float sqf(float x) { return x * x; }

int main(void) {
  fill_floats(p, N * N);
  for (int repeat = 0; repeat < opaque(81); repeat++) {
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        gx[y][x] = p[y][x + 1] - p[y][x - 1];
        gy[y][x] = p[y + 1][x] - p[y - 1][x];
      }
    for (int y = 0; y < N - 2; y++)
      for (int x = 0; x < N - 2; x++) {
        float a = 0, b = 0, c = 0;
        for (int i = y; i < y + 3; i++)
          for (int j = x; j < x + 3; j++) {
            a += gx[i][j] * gx[i][j];
            b += gx[i][j] * gy[i][j];
            c += gy[i][j] * gy[i][j];
          }
        out[y][x] = a * c - b * b - 0.04f * sqf(a + c);
      }
  }
  report_bytes(gx, sizeof gx);
  report_bytes(gy, sizeof gy);
  report_bytes(out, sizeof out);
  return 0;
}
