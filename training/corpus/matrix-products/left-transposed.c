// Multiplies the transpose of a matrix by another, walking down both.
#include "../support.h"

#define N 128
#define K 256
static double a[K][N], b[K][N], c[N][N];

int main(void) {
  fill_doubles(a, K * N);
  fill_doubles(b, K * N);
  for (int repeat = 0; repeat < opaque(1); repeat++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        c[i][j] = 0;
        for (int k = 0; k < K; k++)
          c[i][j] += a[k][i] * b[k][j];
      }
  }
  report_bytes(c, sizeof c);
  return 0;
}
