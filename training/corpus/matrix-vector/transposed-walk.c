// Multiplies a vector by a matrix, walking down the columns.
#include "../support.h"

#define N 512
static double a[N][N], x[N], y[N];

int main(void) {
  fill_doubles(a, N * N);
  fill_doubles(x, N);
  for (int pass = 0; pass < opaque(7); pass++) {
    for (int j = 0; j < N; j++) {
      y[j] = 0;
      for (int i = 0; i < N; i++)
        y[j] += x[i] * a[i][j];
    }
  }
  report_bytes(y, sizeof y);
  return 0;
}
