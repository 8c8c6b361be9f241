// Totals of every diagonal and anti-diagonal of a byte matrix.
#include "../support.h"

enum { N = 600, ROUNDS = 110 };
static uint8_t a[N][N];
static uint32_t down[2 * N], up[2 * N];

int main(void) {
  fill_bytes(a, sizeof a, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) up[i + j] += a[i][j];
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) down[N + i - j] += a[i][j];
  }
  report_bytes(up, sizeof up);
  report_bytes(down, sizeof down);
}
