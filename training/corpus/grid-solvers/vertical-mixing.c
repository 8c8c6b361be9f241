// Mixes each water column of a layered ocean downwards and then upwards.
#include "../support.h"

enum { ROUNDS = 12 };

static void mix(int nz, int n, float heat[nz][n][n], float rate[n][n]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) {
      for (int z = 1; z < nz; z++) heat[z][y][x] += 0.2f * rate[y][x] * (heat[z - 1][y][x] - heat[z][y][x]);
      for (int z = nz - 2; z >= 0; z--) heat[z][y][x] = 0.9f * heat[z][y][x] + 0.1f * heat[z + 1][y][x];
    }
}

int main(void) {
  int nz = opaque(36), n = opaque(72);
  void *heat = allocate(4 * nz * n * n), *rate = allocate(4 * n * n);
  fill_floats(heat, nz * n * n);
  fill_floats(rate, n * n);
  for (int t = 0; t < ROUNDS; t++) mix(nz, n, heat, rate);
  report_bytes(heat, 4 * nz * n * n);
}
