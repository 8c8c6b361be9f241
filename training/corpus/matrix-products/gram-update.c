// Adds the products of all pairs of rows to a lower triangle.
#include "../support.h"

#define N 240
#define K 200
static double a[N][K], g[N][N];

void gram_update(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < K; k++)
        g[i][j] += a[i][k] * a[j][k];
}

int main(void) {
  fill_doubles(a, N * K);
  fill_doubles(g, N * N);
  for (int repeat = 0; repeat < opaque(1); repeat++) {
    gram_update();
  }
  report_bytes(g, sizeof g);
  return 0;
}
