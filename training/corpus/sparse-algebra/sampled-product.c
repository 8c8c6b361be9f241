// Entries of a dense product, computed only where a pattern asks.
#include "../support.h"

enum { N = 500, R = 40, COUNT = 8000, ROUNDS = 30 };
static double left[N][R], right[R][N], value[COUNT];
static int row[COUNT], col[COUNT];

int main(void) {
  fill_doubles(left, N * R);
  fill_doubles(right, N * R);
  fill_ints(col, COUNT, N);
  for (int k = 0; k < COUNT; k++) row[k] = k * N / COUNT;
  for (int t = 0; t < ROUNDS; t++)
    for (int k = 0; k < COUNT; k++)
      for (int r = 0; r < R; r++) value[k] += left[row[k]][r] * right[r][col[k]];
  report_bytes(value, sizeof value);
}
