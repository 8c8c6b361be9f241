// Splits an image into detail layers with ever wider dilated kernels.
#include "../support.h"

void holes_pyramid(int n, float level[5][n][n], float detail[4][n][n], float k[3][3]) {
  for (int l = 0; l < 4; l++) {
    int d = 1 << l;
    for (int y = d; y < n - d; y++)
      for (int x = d; x < n - d; x++) {
        float s = 0;
        for (int i = 0; i < 3; i++)
          for (int j = 0; j < 3; j++)
            s += k[i][j] * level[l][y + (i - 1) * d][x + (j - 1) * d];
        level[l + 1][y][x] = s / 9;
        detail[l][y][x] = level[l][y][x] - s / 9;
      }
  }
}

int main(void) {
  const int n = 200;
  float (*level)[n][n] = allocate(5 * n * n * sizeof(float));
  float (*detail)[n][n] = allocate(4 * n * n * sizeof(float));
  float (*k)[3] = allocate(3 * 3 * sizeof(float));
  fill_floats(level, 5 * n * n);
  fill_floats(k, 3 * 3);
  for (int repeat = 0; repeat < opaque(110); repeat++) {
    holes_pyramid(n, level, detail, k);
  }
  report_bytes(level, 5 * n * n * sizeof(float));
  report_bytes(detail, 4 * n * n * sizeof(float));
  return 0;
}
