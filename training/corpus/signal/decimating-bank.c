// Splits a signal into bands and keeps every eighth sample of each.
#include "../support.h"

void decimating_bank(int n, int b, int k, const double *x, double h[b][k], double y[b][n]) {
  for (int f = 0; f < b; f++)
    for (int j = 0; j < k; j++)
      for (int i = 0; i < n; i++)
        y[f][i] += h[f][j] * x[8 * i + j];
}

int main(void) {
  const int n = 800, b = 8, k = 64;
  double *x = allocate((8 * n + k) * sizeof(double));
  double (*h)[k] = allocate(b * k * sizeof(double));
  double (*y)[n] = allocate(b * n * sizeof(double));
  fill_doubles(x, 8 * n + k);
  fill_doubles(h, b * k);
  for (int round = 0; round < opaque(24); round++) {
    decimating_bank(n, b, k, x, h, y);
  }
  report_bytes(y, b * n * sizeof(double));
  return 0;
}
