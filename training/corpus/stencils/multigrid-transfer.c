// Restricts a grid to a coarser one and interpolates it back.
#include "../support.h"

void multigrid_transfer(size_t n, double fine[2 * n + 1][2 * n + 1], double c[n][n],
    double out[2 * n][2 * n]) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      c[i][j] = 0.5 * fine[2 * i + 1][2 * j + 1] + 0.125 *
          (fine[2 * i][2 * j + 1] + fine[2 * i + 2][2 * j + 1] + fine[2 * i + 1][2 * j] +
              fine[2 * i + 1][2 * j + 2]);
  for (size_t i = 0; i < n - 1; i++)
    for (size_t j = 0; j < n - 1; j++) {
      out[2 * i][2 * j] = c[i][j];
      out[2 * i][2 * j + 1] = 0.5 * (c[i][j] + c[i][j + 1]);
      out[2 * i + 1][2 * j] = 0.5 * (c[i][j] + c[i + 1][j]);
      out[2 * i + 1][2 * j + 1] = 0.5 * (c[i][j] + c[i + 1][j + 1]);
    }
}

int main(void) {
  const size_t n = 200;
  double (*fine)[2 * n + 1] = allocate((2 * n + 1) * (2 * n + 1) * sizeof(double));
  double (*c)[n] = allocate(n * n * sizeof(double));
  double (*out)[2 * n] = allocate(2 * n * 2 * n * sizeof(double));
  fill_doubles(fine, (2 * n + 1) * (2 * n + 1));
  for (int repeat = 0; repeat < opaque(56); repeat++) {
    multigrid_transfer(n, fine, c, out);
  }
  report_bytes(c, n * n * sizeof(double));
  report_bytes(out, 2 * n * 2 * n * sizeof(double));
  return 0;
}
