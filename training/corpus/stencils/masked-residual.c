// Relaxes the free cells of a grid and records each step's largest change.
#include <math.h>
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }

static void masked_residual(int n, float u[n][n], float v[n][n], float *change, uint8_t fixed[n][n]) {
  for (int t = 0; t < 8; t++) {
    float worst = 0;
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        v[i][j] = fixed[i][j] == 0 ? u[i][j] : (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) {
        worst = maxf(worst, fabsf(v[i][j] - u[i][j]));
        u[i][j] = v[i][j];
      }
    change[t] = worst;
  }
}

int main(void) {
  int n = opaque(240);
  float (*u)[n] = allocate(n * n * sizeof(float));
  float (*v)[n] = allocate(n * n * sizeof(float));
  float *change = allocate(8 * sizeof(float));
  uint8_t (*fixed)[n] = allocate(n * n * sizeof(uint8_t));
  fill_floats(u, n * n);
  fill_bytes(fixed, n * n, 8);
  for (int run = 0; run < opaque(19); run++) {
    masked_residual(n, u, v, change, fixed);
  }
  report_bytes(u, n * n * sizeof(float));
  report_bytes(v, n * n * sizeof(float));
  report_bytes(change, 8 * sizeof(float));
  return 0;
}
