// Sums a three-way table along each of its axes.
#include "../support.h"

void three_marginals(int n, uint32_t t[n][n][n], uint32_t xy[n][n], uint32_t xz[n][n], uint32_t yz[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) {
        xy[i][j] += t[i][j][k];
        xz[i][k] += t[i][j][k];
        yz[j][k] += t[i][j][k];
      }
}

int main(void) {
  const int n = 60;
  uint32_t (*t)[n][n] = allocate(n * n * n * sizeof(uint32_t));
  uint32_t (*xy)[n] = allocate(n * n * sizeof(uint32_t));
  uint32_t (*xz)[n] = allocate(n * n * sizeof(uint32_t));
  uint32_t (*yz)[n] = allocate(n * n * sizeof(uint32_t));
  fill_ints(t, n * n * n, 100);
  for (int pass = 0; pass < opaque(260); pass++) {
    three_marginals(n, t, xy, xz, yz);
  }
  report_bytes(xy, n * n * sizeof(uint32_t));
  report_bytes(xz, n * n * sizeof(uint32_t));
  report_bytes(yz, n * n * sizeof(uint32_t));
  return 0;
}
