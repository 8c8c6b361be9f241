// Decimates with three integrators and three combs on each channel.
#include "../support.h"

enum { C = 8, N = 1000, R = 16 };
static uint32_t x[N * R][C], sum[3][C], last[3][C], y[N][C];

void integrator_comb(void) {
  for (int i = 0; i < N; i++) {
    for (int r = 0; r < R; r++)
      for (int c = 0; c < C; c++) {
        sum[0][c] += x[i * R + r][c];
        for (int s = 1; s < 3; s++)
          sum[s][c] += sum[s - 1][c];
      }
    for (int c = 0; c < C; c++) {
      uint32_t v = sum[2][c];
      for (int s = 0; s < 3; s++) {
        uint32_t d = v - last[s][c];
        last[s][c] = v;
        v = d;
      }
      y[i][c] = v;
    }
  }
}

int main(void) {
  fill_ints(x, N * R * C, 100);
  for (int round = 0; round < opaque(920); round++) {
    integrator_comb();
  }
  report_bytes(sum, sizeof sum);
  report_bytes(last, sizeof last);
  report_bytes(y, sizeof y);
  return 0;
}
