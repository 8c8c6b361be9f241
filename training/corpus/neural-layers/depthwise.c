// Filters each interleaved channel with its own kernel and clips the result.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }
static float minf(float a, float b) { return a < b ? a : b; }

static void depthwise(int n, int c, float in[restrict n + 2][n + 2][c], float w[restrict 3][3][c],
    float out[restrict n][n][c]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      for (int k = 0; k < c; k++) {
        float s = -4;
        for (int i = 0; i < 3; i++)
          for (int j = 0; j < 3; j++)
            s += w[i][j][k] * in[y + i][x + j][k];
        out[y][x][k] = minf(6, maxf(0, s));
      }
}

int main(void) {
  int n = opaque(40), c = opaque(48);
  float (*in)[n + 2][c] = allocate((n + 2) * (n + 2) * c * sizeof(float));
  float (*w)[3][c] = allocate(3 * 3 * c * sizeof(float));
  float (*out)[n][c] = allocate(n * n * c * sizeof(float));
  fill_floats(in, (n + 2) * (n + 2) * c);
  fill_floats(w, 3 * 3 * c);
  for (int pass = 0; pass < opaque(140); pass++) {
    depthwise(n, c, in, w, out);
  }
  report_bytes(out, n * n * c * sizeof(float));
  return 0;
}
