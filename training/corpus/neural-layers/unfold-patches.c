// Unfolds padded image patches into the columns of a matrix.
#include "../support.h"

static void unfold_patches(int c, int n, float in[c][n][n], float col[c][9][n][n]) {
  for (int k = 0; k < c; k++)
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++)
        for (int y = 0; y < n; y++)
          for (int x = 0; x < n; x++) {
            int r = y + i - 1, s = x + j - 1;
            col[k][3 * i + j][y][x] = r >= 0 && r < n && s >= 0 && s < n ? in[k][r][s] : 0;
          }
}

int main(void) {
  int c = opaque(8), n = opaque(50);
  float (*in)[n][n] = allocate(c * n * n * sizeof(float));
  float (*col)[9][n][n] = allocate(c * 9 * n * n * sizeof(float));
  fill_floats(in, c * n * n);
  for (int pass = 0; pass < opaque(85); pass++) {
    unfold_patches(c, n, in, col);
  }
  report_bytes(col, c * 9 * n * n * sizeof(float));
  return 0;
}
