// Multiplies complex matrices kept as separate real and imaginary planes.
#include "../support.h"

#define N 140
static double ar[N][N], ai[N][N], br[N][N], bi[N][N], cr[N][N], ci[N][N];

int main(void) {
  fill_doubles(ar, N * N);
  fill_doubles(ai, N * N);
  fill_doubles(br, N * N);
  fill_doubles(bi, N * N);
  for (int repeat = 0; repeat < opaque(2); repeat++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        for (int k = 0; k < N; k++) {
          cr[i][j] += ar[i][k] * br[k][j] - ai[i][k] * bi[k][j];
          ci[i][j] += ar[i][k] * bi[k][j] + ai[i][k] * br[k][j];
        }
  }
  report_bytes(cr, sizeof cr);
  report_bytes(ci, sizeof ci);
  return 0;
}
