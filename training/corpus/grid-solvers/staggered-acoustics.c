// Pressure and velocity of sound on a staggered 3-D grid.
#include "../support.h"

enum { N = 40, ROUNDS = 80 };
static float p[N][N][N], u[N][N][N], v[N][N][N], w[N][N][N];

int main(void) {
  fill_floats(p, N * N * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 1; i < N; i++)
      for (int j = 1; j < N; j++)
        for (int k = 1; k < N; k++) {
          u[i][j][k] -= 0.3f * (p[i][j][k] - p[i - 1][j][k]);
          v[i][j][k] -= 0.3f * (p[i][j][k] - p[i][j - 1][k]);
          w[i][j][k] -= 0.3f * (p[i][j][k] - p[i][j][k - 1]);
        }
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        for (int k = 1; k < N - 1; k++)
          p[i][j][k] -= 0.3f * (u[i + 1][j][k] - u[i][j][k] + v[i][j + 1][k] - v[i][j][k] +
                                w[i][j][k + 1] - w[i][j][k]);
  }
  report_bytes(p, sizeof p);
}
