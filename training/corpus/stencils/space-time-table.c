// Keeps every time level of a fourth-order advection scheme.
#include "../support.h"

enum { T = 120, N = 1000 };
static double u[T][N];

void space_time_table(void) {
  for (int t = 1; t < T; t++)
    for (int i = 2; i < N - 2; i++)
      u[t][i] = u[t - 1][i] - 0.01 * (u[t - 1][i - 2] - 8 * u[t - 1][i - 1] + 8 * u[t - 1][i + 1] -
          u[t - 1][i + 2]);
}

int main(void) {
  fill_doubles(u, T * N);
  for (int pass = 0; pass < opaque(170); pass++) {
    space_time_table();
  }
  report_bytes(u, sizeof u);
  return 0;
}
