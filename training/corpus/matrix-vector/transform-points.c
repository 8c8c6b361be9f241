// Applies a projective transform to many points.
#include "../support.h"

void transform_points(int n, float t[restrict 4][4], float p[restrict n][4], float q[restrict n][4]) {
  for (int i = 0; i < n; i++) {
    for (int r = 0; r < 4; r++) {
      q[i][r] = 0;
      for (int c = 0; c < 4; c++)
        q[i][r] += t[r][c] * p[i][c];
    }
    for (int r = 0; r < 3; r++)
      q[i][r] /= q[i][3];
  }
}

int main(void) {
  const int n = 10000;
  float (*t)[4] = allocate(4 * 4 * sizeof(float));
  float (*p)[4] = allocate(n * 4 * sizeof(float));
  float (*q)[4] = allocate(n * 4 * sizeof(float));
  fill_floats(t, 4 * 4);
  fill_floats(p, n * 4);
  for (int pass = 0; pass < opaque(350); pass++) {
    transform_points(n, t, p, q);
  }
  report_bytes(q, n * 4 * sizeof(float));
  return 0;
}
