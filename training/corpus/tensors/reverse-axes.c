// Reverses the order of a tensor's three axes.
#include "../support.h"

enum { N = 64 };
static float a[N][N][N], b[N][N][N];

int main(void) {
  fill_floats(a, N * N * N);
  for (int run = 0; run < opaque(6); run++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        for (int k = 0; k < N; k++)
          b[k][j][i] = a[i][j][k];
  }
  report_bytes(b, sizeof b);
  return 0;
}
