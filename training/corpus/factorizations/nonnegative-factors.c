// Improves a non-negative factorisation by multiplicative updates.
#include <math.h>
#include <string.h>
#include "../support.h"

#define N 160
#define R 12
static float v[N][N], w[N][R], h[R][N], e[N][N];

static void nonnegative_factors(void) {
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        float s = 0;
        for (int k = 0; k < R; k++)
          s += w[i][k] * h[k][j];
        e[i][j] = v[i][j] / s;
      }
    for (int k = 0; k < R; k++)
      for (int j = 0; j < N; j++) {
        float top = 0, sum = 0;
        for (int i = 0; i < N; i++) {
          top += w[i][k] * e[i][j];
          sum += w[i][k];
        }
        h[k][j] *= top / sum;
      }
    for (int i = 0; i < N; i++)
      for (int k = 0; k < R; k++) {
        float top = 0, sum = 0;
        for (int j = 0; j < N; j++) {
          top += h[k][j] * e[i][j];
          sum += h[k][j];
        }
        w[i][k] *= sqrtf(top / sum);
      }
  }
}

int main(void) {
  fill_floats(v, N * N);
  fill_floats(w, N * R);
  fill_floats(h, R * N);
  void *w_start = memcpy(allocate(sizeof w), w, sizeof w);
  void *h_start = memcpy(allocate(sizeof h), h, sizeof h);
  for (int run = 0; run < opaque(4); run++) {
    memcpy(w, w_start, sizeof w);
    memcpy(h, h_start, sizeof h);
    nonnegative_factors();
  }
  report_bytes(w, sizeof w);
  report_bytes(h, sizeof h);
  report_bytes(e, sizeof e);
  return 0;
}
