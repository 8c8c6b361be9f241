// Repeated products of a compressed-row matrix and a vector.
#include "../support.h"

enum { ROUNDS = 100 };

void multiply(int n, const int *start, const int *col, const double *value, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double sum = 1;
    for (int k = start[i]; k < start[i + 1]; k++) sum += value[k] * x[col[k]];
    y[i] = sum / 16;
  }
}

int main(void) {
  int n = opaque(3000), *start = allocate(4 * (n + 1));
  for (int i = 0; i < n; i++) start[i + 1] = start[i] + 3 + next_random() % 20;
  int *col = allocate(4 * start[n]);
  double *value = allocate(8 * start[n]), *x = allocate(8 * n), *y = allocate(8 * n);
  fill_ints(col, start[n], n);
  fill_doubles(value, start[n]);
  for (int t = 0; t < ROUNDS; t++) {
    multiply(n, start, col, value, x, y);
    multiply(n, start, col, value, y, x);
  }
  report_bytes(x, 8 * n);
}
