// Implicit diffusion down each column by the Thomas algorithm.
#include "../support.h"

enum { N = 256, ROUNDS = 4 };
static double u[N][N], c[N][N], k[N][N];

static void solve(void) {
  for (int j = 0; j < N; j++) {
    for (int i = 1; i < N; i++) {
      double pivot = 1 / (1 + 2 * k[i][j] - k[i][j] * c[i - 1][j]);
      c[i][j] = k[i][j] * pivot;
      u[i][j] = (u[i][j] + k[i][j] * u[i - 1][j]) * pivot;
    }
    for (int i = N - 2; i > 0; i--) u[i][j] += c[i][j] * u[i + 1][j];
  }
}

int main(void) {
  fill_doubles(u, N * N);
  fill_doubles(k, N * N);
  for (int t = 0; t < ROUNDS; t++) solve();
  report_bytes(u, sizeof u);
}
