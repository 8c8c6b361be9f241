// Applies an eighth-order Laplacian in three dimensions.
#include "../support.h"

enum { N = 64 };
static float u[N][N][N], c[5], speed[N][N][N], out[N][N][N];

static void seismic_high_order(void) {
  for (int z = 4; z < N - 4; z++)
    for (int y = 4; y < N - 4; y++)
      for (int x = 4; x < N - 4; x++) {
        float s = c[0] * u[z][y][x];
        for (int r = 1; r < 5; r++)
          s += c[r] * (u[z - r][y][x] + u[z + r][y][x] + u[z][y - r][x] + u[z][y + r][x] +
              u[z][y][x - r] + u[z][y][x + r]);
        out[z][y][x] = s * speed[z][y][x];
      }
}

int main(void) {
  fill_floats(u, N * N * N);
  fill_floats(c, 5);
  fill_floats(speed, N * N * N);
  for (int pass = 0; pass < opaque(17); pass++) {
    seismic_high_order();
  }
  report_bytes(out, sizeof out);
  return 0;
}
