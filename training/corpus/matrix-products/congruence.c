// Changes the basis of a quadratic form with two chained products.
#include "../support.h"

enum { N = 150, M = 130 };
static double a[N][N], p[N][M], t[N][M], b[M][M];

static void congruence(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < M; j++) {
      t[i][j] = 0;
      for (int k = 0; k < N; k++)
        t[i][j] += a[i][k] * p[k][j];
    }
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      b[i][j] = 0;
      for (int k = 0; k < N; k++)
        b[i][j] += p[k][i] * t[k][j];
    }
}

int main(void) {
  fill_doubles(a, N * N);
  fill_doubles(p, N * M);
  for (int run = 0; run < opaque(2); run++) {
    congruence();
  }
  report_bytes(t, sizeof t);
  report_bytes(b, sizeof b);
  return 0;
}
