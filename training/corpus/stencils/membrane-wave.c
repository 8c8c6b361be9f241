// Advances a vibrating membrane, keeping three time levels.
#include "../support.h"

#define N 256
static float u[3][N][N];

int main(void) {
  fill_floats(u, 3 * N * N);
  for (int round = 0; round < opaque(31); round++) {
    for (int t = 0; t < 12; t++) {
      int old = t % 3, now = (t + 1) % 3, to = (t + 2) % 3;
      for (int i = 1; i < N - 1; i++)
        for (int j = 1; j < N - 1; j++)
          u[to][i][j] = 1.2f * u[now][i][j] - u[old][i][j] +
              0.2f * (u[now][i - 1][j] + u[now][i + 1][j] + u[now][i][j - 1] + u[now][i][j + 1]);
    }
  }
  report_bytes(u, sizeof u);
  return 0;
}
