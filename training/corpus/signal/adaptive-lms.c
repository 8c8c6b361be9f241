// Adapts a filter to follow a wanted signal by least mean squares.
#include "../support.h"

enum { N = 6000, K = 48 };
static float x[N + K], want[N], w[K], err[N];

int main(void) {
  fill_floats(x, N + K);
  fill_floats(want, N);
  for (int run = 0; run < opaque(19); run++) {
    for (int i = 0; i < N; i++) {
      float s = 0;
      for (int j = 0; j < K; j++)
        s += w[j] * x[i + j];
      err[i] = want[i] - s;
      for (int j = 0; j < K; j++)
        w[j] += 0.005f * err[i] * x[i + j];
    }
  }
  report_bytes(w, sizeof w);
  report_bytes(err, sizeof err);
  return 0;
}
