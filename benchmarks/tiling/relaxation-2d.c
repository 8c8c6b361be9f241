// Five-point Jacobi sweeps, back and forth between two grids.
#include "support.h"

void relax(int steps, int n, double u[n][n], double v[n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        v[y][x] = 0.25 * (u[y - 1][x] + u[y + 1][x] + u[y][x - 1] + u[y][x + 1]);
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        u[y][x] = 0.25 * (v[y - 1][x] + v[y + 1][x] + v[y][x - 1] + v[y][x + 1]);
  }
}

int main(void) {
  int n = 2000;
  void *u = doubles(n * n, 1);
  relax(60, n, u, doubles(n * n, 1));
  print_checksum(u, sizeof(double[n][n]));
  return 0;
}
