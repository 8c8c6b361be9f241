// Finds all shortest routes and the first hop of each.
#include <string.h>
#include "../support.h"

static float sqf(float x) { return x * x; }

static void routes_with_hops(int n, float d[n][n], int hop[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      hop[i][j] = j;
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (d[i][k] + d[k][j] < d[i][j]) {
          d[i][j] = d[i][k] + d[k][j];
          hop[i][j] = hop[i][k];
        }
}

int main(void) {
  int n = opaque(150);
  float (*d)[n] = allocate(n * n * sizeof(float));
  int (*hop)[n] = allocate(n * n * sizeof(int));
  fill_floats(d, n * n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      d[i][j] = 0.01f + sqf(d[i][j] - 0.5f);
  void *d_start = memcpy(allocate(n * n * sizeof(float)), d, n * n * sizeof(float));
  for (int run = 0; run < opaque(2); run++) {
    memcpy(d, d_start, n * n * sizeof(float));
    routes_with_hops(n, d, hop);
  }
  report_bytes(d, n * n * sizeof(float));
  report_bytes(hop, n * n * sizeof(int));
  return 0;
}
