// Applies the thirteen-point plate operator column by column.
#include "../support.h"

static void biharmonic(int n, double w[restrict n][n], double out[restrict n][n]) {
  for (int j = 2; j < n - 2; j++)
    for (int i = 2; i < n - 2; i++)
      out[i][j] = 20 * w[i][j] - 8 * (w[i - 1][j] + w[i + 1][j] + w[i][j - 1] + w[i][j + 1]) +
          2 * (w[i - 1][j - 1] + w[i - 1][j + 1] + w[i + 1][j - 1] + w[i + 1][j + 1]) + w[i - 2][j] +
              w[i + 2][j] + w[i][j - 2] + w[i][j + 2];
}

int main(void) {
  const int n = 350;
  double (*w)[n] = allocate(n * n * sizeof(double));
  double (*out)[n] = allocate(n * n * sizeof(double));
  fill_doubles(w, n * n);
  for (int repeat = 0; repeat < opaque(9); repeat++) {
    biharmonic(n, w, out);
  }
  report_bytes(out, n * n * sizeof(double));
  return 0;
}
