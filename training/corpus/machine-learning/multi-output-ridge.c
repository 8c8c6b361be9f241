// Gradient steps of ridge regression with many outputs.
#include "../support.h"

enum { N = 200, D = 80, M = 48, ROUNDS = 10 };
static float x[N][D], y[N][M], w[D][M], error[N][M];

int main(void) {
  fill_floats(x, N * D);
  fill_floats(y, N * M);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int m = 0; m < M; m++) {
        error[i][m] = -y[i][m];
        for (int d = 0; d < D; d++) error[i][m] += x[i][d] * w[d][m];
      }
    for (int d = 0; d < D; d++)
      for (int m = 0; m < M; m++) {
        w[d][m] *= 0.999f;
        for (int i = 0; i < N; i++) w[d][m] -= 5e-5f * x[i][d] * error[i][m];
      }
  }
  report_bytes(w, sizeof w);
}
