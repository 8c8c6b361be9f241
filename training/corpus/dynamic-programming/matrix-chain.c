// Finds the cheapest order of a chain of matrix products.
#include "../support.h"

enum { N = 256 };
static int dim[N + 1], cost[N][N];

static int min(int a, int b) { return a < b ? a : b; }

int main(void) {
  fill_ints(dim, N + 1, 50);
  for (int repeat = 0; repeat < opaque(2); repeat++) {
    for (int len = 1; len < N; len++)
      for (int i = 0; i < N - len; i++) {
        int j = i + len, best = 1 << 30;
        for (int k = i; k < j; k++)
          best = min(best, cost[i][k] + cost[k + 1][j] + dim[i] * dim[k + 1] * dim[j + 1]);
        cost[i][j] = best;
      }
  }
  report_bytes(cost, sizeof cost);
  return 0;
}
