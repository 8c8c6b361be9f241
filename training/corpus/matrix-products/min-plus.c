// Computes the min-plus product of two cost matrices.
#include "../support.h"

static int min(int a, int b) { return a < b ? a : b; }

static void min_plus(int n, int a[n][n], int b[n][n], int c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int best = 1 << 30;
      for (int k = 0; k < n; k++)
        best = min(best, a[i][k] + b[k][j]);
      c[i][j] = best;
    }
}

int main(void) {
  int n = opaque(200);
  int (*a)[n] = allocate(n * n * sizeof(int));
  int (*b)[n] = allocate(n * n * sizeof(int));
  int (*c)[n] = allocate(n * n * sizeof(int));
  fill_ints(a, n * n, 1000);
  fill_ints(b, n * n, 1000);
  for (int repeat = 0; repeat < opaque(3); repeat++) {
    min_plus(n, a, b, c);
  }
  report_bytes(c, n * n * sizeof(int));
  return 0;
}
