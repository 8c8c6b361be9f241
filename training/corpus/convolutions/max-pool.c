// Takes the maximum of overlapping windows at stride two.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }

static void max_pool(int c, int n, float in[restrict c][2 * n + 1][2 * n + 1],
    float out[restrict c][n][n]) {
  for (int p = 0; p < c; p++)
    for (int y = 0; y < n; y++)
      for (int x = 0; x < n; x++) {
        float best = 0;
        for (int i = 0; i < 3; i++)
          for (int j = 0; j < 3; j++)
            best = maxf(best, in[p][2 * y + i][2 * x + j]);
        out[p][y][x] = best;
      }
}

int main(void) {
  const int c = 16, n = 56;
  float (*in)[2 * n + 1][2 * n + 1] = allocate(c * (2 * n + 1) * (2 * n + 1) * sizeof(float));
  float (*out)[n][n] = allocate(c * n * n * sizeof(float));
  fill_floats(in, c * (2 * n + 1) * (2 * n + 1));
  for (int repeat = 0; repeat < opaque(250); repeat++) {
    max_pool(c, n, in, out);
  }
  report_bytes(out, c * n * n * sizeof(float));
  return 0;
}
