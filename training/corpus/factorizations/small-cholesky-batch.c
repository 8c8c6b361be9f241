// Factors many 6 by 6 positive definite matrices.
#include <math.h>
#include "../support.h"

static float sqf(float x) { return x * x; }

void small_cholesky_batch(int n, float a[n][6][6], float l[n][6][6]) {
  for (int b = 0; b < n; b++)
    for (int j = 0; j < 6; j++) {
      float d = a[b][j][j];
      for (int k = 0; k < j; k++)
        d -= sqf(l[b][j][k]);
      l[b][j][j] = sqrtf(d);
      for (int i = j + 1; i < 6; i++) {
        float s = a[b][i][j];
        for (int k = 0; k < j; k++)
          s -= l[b][i][k] * l[b][j][k];
        l[b][i][j] = s / l[b][j][j];
      }
    }
}

int main(void) {
  const int n = 2000;
  float (*a)[6][6] = allocate(n * 6 * 6 * sizeof(float));
  float (*l)[6][6] = allocate(n * 6 * 6 * sizeof(float));
  fill_floats(a, n * 6 * 6);
  for (int b = 0; b < n; b++)
    for (int i = 0; i < 6; i++)
      a[b][i][i] += 9;
  for (int repeat = 0; repeat < opaque(57); repeat++) {
    small_cholesky_batch(n, a, l);
  }
  report_bytes(l, n * 6 * 6 * sizeof(float));
  return 0;
}
