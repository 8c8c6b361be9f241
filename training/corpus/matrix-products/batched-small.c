// Multiplies many pairs of 4 by 4 matrices.
#include "../support.h"

static void batched_small(int n, float a[restrict n][4][4], float b[restrict n][4][4],
    float c[restrict n][4][4]) {
  for (int t = 0; t < n; t++)
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 4; j++) {
        float s = 0;
        for (int k = 0; k < 4; k++)
          s += a[t][i][k] * b[t][k][j];
        c[t][i][j] = s;
      }
}

int main(void) {
  const int n = 3000;
  float (*a)[4][4] = allocate(n * 4 * 4 * sizeof(float));
  float (*b)[4][4] = allocate(n * 4 * 4 * sizeof(float));
  float (*c)[4][4] = allocate(n * 4 * 4 * sizeof(float));
  fill_floats(a, n * 4 * 4);
  fill_floats(b, n * 4 * 4);
  for (int round = 0; round < opaque(310); round++) {
    batched_small(n, a, b, c);
  }
  report_bytes(c, n * 4 * 4 * sizeof(float));
  return 0;
}
