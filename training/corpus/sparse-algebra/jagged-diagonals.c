// A tropical matrix-vector product in jagged diagonal storage.
#include "../support.h"

enum { DEPTH = 16, ROUNDS = 200 };

void relax(int n, const int *col, const int *cost, const int *restrict x, int *restrict y) {
  for (int d = 0, length = n; d < DEPTH; d++, col += length, cost += length, length -= length / 6)
    for (int i = 0; i < length; i++) {
      int through = cost[i] + x[col[i]];
      y[i] = through < y[i] ? through : y[i];
    }
}

int main(void) {
  int n = opaque(7000), *col = allocate(24 * n), *cost = allocate(24 * n);
  int *x = allocate(4 * n), *y = allocate(4 * n);
  fill_ints(col, 6 * n, n);
  fill_ints(cost, 6 * n, 100);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < n; i++) x[i] = y[i], y[i] = 1 << 30;
    relax(n, col, cost, x, y);
  }
  report_bytes(y, 4 * n);
}
