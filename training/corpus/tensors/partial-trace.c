// Traces out each half of a two-part operator.
#include "../support.h"

static void partial_trace(int n, double rho[n][n][n][n], double left[n][n], double right[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) {
        left[i][j] += rho[i][k][j][k];
        right[i][j] += rho[k][i][k][j];
      }
}

int main(void) {
  int n = opaque(24);
  double (*rho)[n][n][n] = allocate(n * n * n * n * sizeof(double));
  double (*left)[n] = allocate(n * n * sizeof(double));
  double (*right)[n] = allocate(n * n * sizeof(double));
  fill_doubles(rho, n * n * n * n);
  for (int run = 0; run < opaque(350); run++) {
    partial_trace(n, rho, left, right);
  }
  report_bytes(left, n * n * sizeof(double));
  report_bytes(right, n * n * sizeof(double));
  return 0;
}
