// Averages per-sample gradients and takes a step of Adam.
#include <math.h>
#include "../support.h"

enum { B = 4, N = 128, M = 200 };
static float grad[B][N][M], w[N][M], m[N][M], v[N][M];

int main(void) {
  fill_floats(grad, B * N * M);
  fill_floats(w, N * M);
  fill_floats(m, N * M);
  fill_floats(v, N * M);
  for (int repeat = 0; repeat < opaque(64); repeat++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < M; j++) {
        float g = 0;
        for (int b = 0; b < B; b++)
          g += grad[b][i][j] / B;
        m[i][j] = 0.9f * m[i][j] + 0.1f * g;
        v[i][j] = 0.999f * v[i][j] + 0.001f * g * g;
        w[i][j] -= 0.001f * m[i][j] / (sqrtf(v[i][j]) + 1e-8f);
      }
  }
  report_bytes(w, sizeof w);
  report_bytes(m, sizeof m);
  report_bytes(v, sizeof v);
  return 0;
}
