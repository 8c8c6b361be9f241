// Smooths a grid implicitly along its rows and then along its columns.
#include "../support.h"

void split_directions(int n, double u[n][n]) {
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++) {
      for (int j = 1; j < n; j++)
        u[i][j] = 0.7 * u[i][j] + 0.3 * u[i][j - 1];
      for (int j = n - 2; j >= 0; j--)
        u[i][j] = 0.7 * u[i][j] + 0.3 * u[i][j + 1];
    }
    for (int j = 0; j < n; j++) {
      for (int i = 1; i < n; i++)
        u[i][j] = 0.7 * u[i][j] + 0.3 * u[i - 1][j];
      for (int i = n - 2; i >= 0; i--)
        u[i][j] = 0.7 * u[i][j] + 0.3 * u[i + 1][j];
    }
  }
}

int main(void) {
  const int n = 280;
  double (*u)[n] = allocate(n * n * sizeof(double));
  fill_doubles(u, n * n);
  for (int run = 0; run < opaque(4); run++) {
    split_directions(n, u);
  }
  report_bytes(u, n * n * sizeof(double));
  return 0;
}
