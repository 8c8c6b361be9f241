// Smooths an image with weights that fall with the difference in brightness.
#include "../support.h"

static float sqf(float x) { return x * x; }

static void bilateral(int n, float in[restrict n + 6][n + 6], float near[restrict 7][7],
    float out[restrict n][n]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) {
      float s = 0, total = 0;
      for (int i = 0; i < 7; i++)
        for (int j = 0; j < 7; j++) {
          float v = in[y + i][x + j], w = near[i][j] / (1 + 30 * sqf(v - in[y + 3][x + 3]));
          s += w * v;
          total += w;
        }
      out[y][x] = s / total;
    }
}

int main(void) {
  int n = opaque(160);
  float (*in)[n + 6] = allocate((n + 6) * (n + 6) * sizeof(float));
  float (*near)[7] = allocate(7 * 7 * sizeof(float));
  float (*out)[n] = allocate(n * n * sizeof(float));
  fill_floats(in, (n + 6) * (n + 6));
  fill_floats(near, 7 * 7);
  for (int pass = 0; pass < opaque(7); pass++) {
    bilateral(n, in, near, out);
  }
  report_bytes(out, n * n * sizeof(float));
  return 0;
}
