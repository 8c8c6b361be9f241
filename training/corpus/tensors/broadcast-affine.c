// Combines a tensor with operands that each lack one axis.
#include "../support.h"

enum { L = 30, M = 70, N = 90 };
static float x[L][M][N], a[L][N], b[M][N], c[L][M], y[L][M][N];

int main(void) {
  fill_floats(x, L * M * N);
  fill_floats(a, L * N);
  fill_floats(b, M * N);
  fill_floats(c, L * M);
  for (int run = 0; run < opaque(18); run++) {
    for (int k = 0; k < N; k++)
      for (int j = 0; j < M; j++)
        for (int i = 0; i < L; i++)
          y[i][j][k] = x[i][j][k] * a[i][k] + b[j][k] - c[i][j];
  }
  report_bytes(y, sizeof y);
  return 0;
}
