// Contracts two three-way tensors over two crossed indices.
#include "../support.h"

enum { N = 64, K = 28 };
static float a[N][K][K], b[K][N][K], c[N][N];

static void double_contraction(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < K; k++)
        for (int l = 0; l < K; l++)
          c[i][j] += a[i][k][l] * b[l][j][k];
}

int main(void) {
  fill_floats(a, N * K * K);
  fill_floats(b, K * N * K);
  for (int round = 0; round < opaque(2); round++) {
    double_contraction();
  }
  report_bytes(c, sizeof c);
  return 0;
}
