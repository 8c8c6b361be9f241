// Multiplies a complex vector by a conjugate transpose.
#include "../support.h"

static void complex_interleaved(int n, float a[n][n][2], float x[n][2], float y[n][2]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      y[j][0] += a[i][j][0] * x[i][0] + a[i][j][1] * x[i][1];
      y[j][1] += a[i][j][0] * x[i][1] - a[i][j][1] * x[i][0];
    }
}

int main(void) {
  int n = opaque(360);
  float (*a)[n][2] = allocate(n * n * 2 * sizeof(float));
  float (*x)[2] = allocate(n * 2 * sizeof(float));
  float (*y)[2] = allocate(n * 2 * sizeof(float));
  fill_floats(a, n * n * 2);
  fill_floats(x, n * 2);
  for (int round = 0; round < opaque(130); round++) {
    complex_interleaved(n, a, x, y);
  }
  report_bytes(y, n * 2 * sizeof(float));
  return 0;
}
