// Red-black over-relaxation of a Poisson problem.
#include "../support.h"

enum { N = 301, ROUNDS = 80 };
static double u[N][N], f[N][N];

int main(void) {
  fill_doubles(f, N * N);
  for (int t = 0; t < ROUNDS; t++)
    for (int colour = 0; colour < 2; colour++)
      for (int i = 1; i < N - 1; i++)
        for (int j = 1 + (i + colour) % 2; j < N - 1; j += 2)
          u[i][j] += 0.4 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] + f[i][j] - 4 * u[i][j]);
  report_bytes(u, sizeof u);
}
