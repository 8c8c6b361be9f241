// Seven-point explicit diffusion in a cube.
#include "support.h"

#define N 170
#define SMOOTHED(g)                                                                                \
  (0.4 * g[z][y][x] + 0.1 * (g[z - 1][y][x] + g[z + 1][y][x] + g[z][y - 1][x] + g[z][y + 1][x] +   \
                             g[z][y][x - 1] + g[z][y][x + 1]))

void diffuse(int steps, double (*u)[N][N], double (*v)[N][N]) {
  for (int t = 0; t < steps; t++) {
    for (int z = 1; z < N - 1; z++)
      for (int y = 1; y < N - 1; y++)
        for (int x = 1; x < N - 1; x++)
          v[z][y][x] = SMOOTHED(u);
    for (int z = 1; z < N - 1; z++)
      for (int y = 1; y < N - 1; y++)
        for (int x = 1; x < N - 1; x++)
          u[z][y][x] = SMOOTHED(v);
  }
}

int main(void) {
  void *u = doubles(N * N * N, 1);
  diffuse(40, u, doubles(N * N * N, 1));
  print_checksum(u, sizeof(double[N][N][N]));
  return 0;
}
