// Builds a tensor as a sum of outer products of three vectors.
#include "../support.h"

enum { N = 50, R = 10 };
static double a[R][N], b[R][N], c[R][N], t[N][N][N];

static void rank_one_sum(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++) {
        t[i][j][k] = 0;
        for (int r = 0; r < R; r++)
          t[i][j][k] += a[r][i] * b[r][j] * c[r][k];
      }
}

int main(void) {
  fill_doubles(a, R * N);
  fill_doubles(b, R * N);
  fill_doubles(c, R * N);
  for (int run = 0; run < opaque(79); run++) {
    rank_one_sum();
  }
  report_bytes(t, sizeof t);
  return 0;
}
