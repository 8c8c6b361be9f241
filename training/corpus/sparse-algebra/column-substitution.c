// Solves a sparse lower-triangular system column by column.
#include "../support.h"

enum { ROUNDS = 200 };

void solve(int n, const int *start, const int *row, const double *value, double *x) {
  for (int j = 0; j < n; j++) {
    x[j] = (x[j] + 1) / (1 + value[start[j]]);
    for (int k = start[j] + 1; k < start[j + 1]; k++) x[row[k]] -= 0.05 * value[k] * x[j];
  }
}

int main(void) {
  int n = opaque(4000), *start = allocate(4 * (n + 1)), *row = allocate(48 * n), count = 0;
  for (int j = 0; j < n; start[++j] = count)
    for (int i = j, k = next_random() % 12; k >= 0 && i < n; k--, i += 1 + next_random() % 30)
      row[count++] = i;
  double *value = allocate(8 * count), *x = allocate(8 * n);
  fill_doubles(value, count);
  for (int t = 0; t < ROUNDS; t++) solve(n, start, row, value, x);
  report_bytes(x, 8 * n);
}
