// Over-relaxes a grid in place.
#include "../support.h"

static void over_relaxation(int n, double u[n][n]) {
  for (int t = 0; t < 6; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i][j] = 0.375 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) - 0.5 * u[i][j];
}

int main(void) {
  int n = opaque(250);
  double (*u)[n] = allocate(n * n * sizeof(double));
  fill_doubles(u, n * n);
  for (int round = 0; round < opaque(8); round++) {
    over_relaxation(n, u);
  }
  report_bytes(u, n * n * sizeof(double));
  return 0;
}
