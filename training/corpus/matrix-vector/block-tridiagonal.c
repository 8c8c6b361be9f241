// Multiplies a vector by a block tridiagonal matrix.
#include "../support.h"

#define N 900
#define B 5
static double a[N][3][B][B], x[N + 2][B], y[N][B];

static void block_tridiagonal(void) {
  for (int i = 0; i < N; i++)
    for (int d = 0; d < 3; d++)
      for (int r = 0; r < B; r++)
        for (int c = 0; c < B; c++)
          y[i][r] += a[i][d][r][c] * x[i + d][c];
}

int main(void) {
  fill_doubles(a, N * 3 * B * B);
  fill_doubles(x, (N + 2) * B);
  for (int pass = 0; pass < opaque(410); pass++) {
    block_tridiagonal();
  }
  report_bytes(y, sizeof y);
  return 0;
}
