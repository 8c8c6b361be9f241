// Takes running sums along each axis of a cube in turn.
#include "../support.h"

int main(void) {
  const int n = 56;
  uint32_t (*t)[n][n] = allocate(n * n * n * sizeof(uint32_t));
  fill_ints(t, n * n * n, 100);
  for (int round = 0; round < opaque(28); round++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 1; k < n; k++)
          t[i][j][k] += t[i][j][k - 1];
    for (int i = 0; i < n; i++)
      for (int k = 0; k < n; k++)
        for (int j = 1; j < n; j++)
          t[i][j][k] += t[i][j - 1][k];
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        for (int i = 1; i < n; i++)
          t[i][j][k] += t[i - 1][j][k];
  }
  report_bytes(t, n * n * n * sizeof(uint32_t));
  return 0;
}
