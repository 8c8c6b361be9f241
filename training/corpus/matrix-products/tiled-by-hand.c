// Multiplies matrices in square tiles with ragged edges.
#include "../support.h"

#define TILE 32

static int min(int a, int b) { return a < b ? a : b; }

static void tiled_by_hand(int n, const double *restrict a, const double *restrict b, double *restrict c) {
  for (int ii = 0; ii < n; ii += TILE)
    for (int kk = 0; kk < n; kk += TILE)
      for (int jj = 0; jj < n; jj += TILE)
        for (int i = ii; i < min(ii + TILE, n); i++)
          for (int k = kk; k < min(kk + TILE, n); k++)
            for (int j = jj; j < min(jj + TILE, n); j++)
              c[i * n + j] += a[i * n + k] * b[k * n + j];
}

int main(void) {
  int n = opaque(250);
  double *a = allocate(n * n * sizeof(double));
  double *b = allocate(n * n * sizeof(double));
  double *c = allocate(n * n * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(b, n * n);
  for (int pass = 0; pass < opaque(2); pass++) {
    tiled_by_hand(n, a, b, c);
  }
  report_bytes(c, n * n * sizeof(double));
  return 0;
}
