// Runs a gated recurrent layer over a sequence.
#include <math.h>
#include "../support.h"

void gated_recurrence(int t, int n, float x[t][n], float wz[n][n], float wh[n][n], float h[t + 1][n]) {
  for (int s = 0; s < t; s++)
    for (int i = 0; i < n; i++) {
      float z = x[s][i], c = x[s][i];
      for (int j = 0; j < n; j++) {
        z += wz[i][j] * h[s][j];
        c += wh[j][i] * h[s][j];
      }
      z = 0.5f + 0.5f * z / (1 + fabsf(z));
      h[s + 1][i] = (1 - z) * h[s][i] + z * c / (1 + fabsf(c));
    }
}

int main(void) {
  const int t = 60, n = 128;
  float (*x)[n] = allocate(t * n * sizeof(float));
  float (*wz)[n] = allocate(n * n * sizeof(float));
  float (*wh)[n] = allocate(n * n * sizeof(float));
  float (*h)[n] = allocate((t + 1) * n * sizeof(float));
  fill_floats(x, t * n);
  fill_floats(wz, n * n);
  fill_floats(wh, n * n);
  for (int round = 0; round < opaque(6); round++) {
    gated_recurrence(t, n, x, wz, wh, h);
  }
  report_bytes(h, (t + 1) * n * sizeof(float));
  return 0;
}
