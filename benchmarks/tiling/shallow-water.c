// Linear shallow-water waves on a staggered grid.
#include "support.h"

void advance(int steps, int ny, int nx, float *h, float *u, float *v) {
  for (int t = 0; t < steps; t++) {
    for (int y = 0; y < ny; y++)
      for (int x = 1; x < nx; x++)
        u[y * nx + x] -= 0.4f * (h[y * nx + x] - h[y * nx + x - 1]);
    for (int y = 1; y < ny; y++)
      for (int x = 0; x < nx; x++)
        v[y * nx + x] -= 0.4f * (h[y * nx + x] - h[(y - 1) * nx + x]);
    for (int y = 0; y < ny - 1; y++)
      for (int x = 0; x < nx - 1; x++)
        h[y * nx + x] -=
            0.4f * (u[y * nx + x + 1] - u[y * nx + x] + v[(y + 1) * nx + x] - v[y * nx + x]);
  }
}

int main(void) {
  int ny = 1800, nx = 2200;
  float *h = floats(ny * nx, 1);
  advance(120, ny, nx, h, floats(ny * nx, 2), floats(ny * nx, 3));
  print_checksum(h, sizeof(float[ny][nx]));
  return 0;
}
