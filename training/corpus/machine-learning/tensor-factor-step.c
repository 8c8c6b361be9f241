// A tensor times the Khatri-Rao product of two factors, as in CP decomposition.
#include "../support.h"

enum { N = 40, R = 20, ROUNDS = 8 };
static double x[N][N][N], a[N][R], b[N][R], c[N][R];

int main(void) {
  fill_doubles(x, N * N * N);
  fill_doubles(b, N * R);
  fill_doubles(c, N * R);
  for (int t = 0; t < ROUNDS; t++)
    for (int r = 0; r < R; r++)
      for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
          for (int k = 0; k < N; k++) a[i][r] += x[i][j][k] * b[j][r] * c[k][r];
  report_bytes(a, sizeof a);
}
