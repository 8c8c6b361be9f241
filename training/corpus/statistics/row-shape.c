// Finds the skewness and kurtosis of each row.
#include <math.h>
#include "../support.h"

#define N 300
#define M 512
static double x[N][M], skew[N], kurt[N];

static void row_shape(void) {
  for (int i = 0; i < N; i++) {
    double mean = 0, m2 = 0, m3 = 0, m4 = 0;
    for (int j = 0; j < M; j++)
      mean += x[i][j] / M;
    for (int j = 0; j < M; j++) {
      double d = x[i][j] - mean;
      m2 += d * d;
      m3 += d * d * d;
      m4 += d * d * d * d;
    }
    skew[i] = m3 * sqrt(M / m2) / m2;
    kurt[i] = M * m4 / (m2 * m2) - 3;
  }
}

int main(void) {
  fill_doubles(x, N * M);
  for (int run = 0; run < opaque(23); run++) {
    row_shape();
  }
  report_bytes(skew, sizeof skew);
  report_bytes(kurt, sizeof kurt);
  return 0;
}
