// Collision and streaming of a five-speed lattice Boltzmann diffusion model.
#include "../support.h"

enum { N = 128, ROUNDS = 260 };
static float f[5][N][N], g[5][N][N], density[N][N];

int main(void) {
  fill_floats(f, 5 * N * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        density[y][x] = 0;
        for (int q = 0; q < 5; q++) density[y][x] += f[q][y][x];
        for (int q = 0; q < 5; q++) g[q][y][x] = 0.3f * f[q][y][x] + 0.14f * density[y][x];
      }
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        f[0][y][x] = g[0][y][x];
        f[1][y][x] = g[1][y][x - 1];
        f[2][y][x] = g[2][y][x + 1];
        f[3][y][x] = g[3][y - 1][x];
        f[4][y][x] = g[4][y + 1][x];
      }
  }
  report_bytes(f, sizeof f);
}
