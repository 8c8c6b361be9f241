// A matrix stored as a few diagonals times a vector.
#include "../support.h"

enum { D = 7, ROUNDS = 200 };

void multiply(int n, const int *offset, double band[D][n], const double *x, double *y) {
  for (int d = 0; d < D; d++)
    for (int i = 0; i < n; i++) {
      int j = i + offset[d];
      if (j >= 0 && j < n) y[i] += band[d][i] * x[j];
    }
}

int main(void) {
  int n = opaque(8000), offset[D] = {-400, -20, -1, 0, 1, 20, opaque(400)};
  double (*band)[n] = allocate(8 * D * n), *x = allocate(8 * n), *y = allocate(8 * n);
  fill_doubles(band, D * n);
  fill_doubles(x, n);
  for (int t = 0; t < ROUNDS; t++) multiply(n, offset, band, x, y);
  report_bytes(y, 8 * n);
}
