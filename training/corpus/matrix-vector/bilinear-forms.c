// Evaluates a bilinear form for several pairs of vectors.
#include "../support.h"

enum { N = 300, K = 8 };
static float a[N][N], x[K][N], y[K][N], out[K];

void bilinear_forms(void) {
  for (int k = 0; k < K; k++) {
    float s = 0;
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        s += x[k][i] * a[i][j] * y[k][j];
    out[k] = s;
  }
}

int main(void) {
  fill_floats(a, N * N);
  fill_floats(x, K * N);
  fill_floats(y, K * N);
  for (int repeat = 0; repeat < opaque(10); repeat++) {
    bilinear_forms();
  }
  report_bytes(out, sizeof out);
  return 0;
}
