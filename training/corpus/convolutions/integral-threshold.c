// Thresholds an image against local means from a summed-area table.
#include "../support.h"

static void integral_threshold(int n, int r, uint8_t in[n][n], uint8_t out[n][n], int sum[n + 1][n + 1]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      sum[y + 1][x + 1] = in[y][x] + sum[y][x + 1] + sum[y + 1][x] - sum[y][x];
  for (int y = r; y < n - r; y++)
    for (int x = r; x < n - r; x++)
      out[y][x] = in[y][x] * 4 * r * r > sum[y + r][x + r] - sum[y - r][x + r] - sum[y + r][x - r] +
          sum[y - r][x - r];
}

int main(void) {
  int n = opaque(400), r = opaque(12);
  uint8_t (*in)[n] = allocate(n * n * sizeof(uint8_t));
  uint8_t (*out)[n] = allocate(n * n * sizeof(uint8_t));
  int (*sum)[n + 1] = allocate((n + 1) * (n + 1) * sizeof(int));
  fill_bytes(in, n * n, 256);
  for (int round = 0; round < opaque(35); round++) {
    integral_threshold(n, r, in, out, sum);
  }
  report_bytes(out, n * n * sizeof(uint8_t));
  report_bytes(sum, (n + 1) * (n + 1) * sizeof(int));
  return 0;
}
