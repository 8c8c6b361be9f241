// Takes the curl of an interleaved vector field.
#include "../support.h"

static void curl(int n, float v[n][n][n][3], float w[n][n][n][3]) {
  for (int i = 0; i < n - 1; i++)
    for (int j = 0; j < n - 1; j++)
      for (int k = 0; k < n - 1; k++) {
        w[i][j][k][0] = v[i][j + 1][k][2] - v[i][j][k][2] - v[i][j][k + 1][1] + v[i][j][k][1];
        w[i][j][k][1] = v[i][j][k + 1][0] - v[i][j][k][0] - v[i + 1][j][k][2] + v[i][j][k][2];
        w[i][j][k][2] = v[i + 1][j][k][1] - v[i][j][k][1] - v[i][j + 1][k][0] + v[i][j][k][0];
      }
}

int main(void) {
  int n = opaque(44);
  float (*v)[n][n][3] = allocate(n * n * n * 3 * sizeof(float));
  float (*w)[n][n][3] = allocate(n * n * n * 3 * sizeof(float));
  fill_floats(v, n * n * n * 3);
  for (int pass = 0; pass < opaque(51); pass++) {
    curl(n, v, w);
  }
  report_bytes(w, n * n * n * 3 * sizeof(float));
  return 0;
}
