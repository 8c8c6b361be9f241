// A sparse matrix times a tall dense one.
#include "../support.h"

enum { PER = 9, ROUNDS = 34 };

static void multiply(size_t n, size_t m, const int *col, const float *value, const float *b, float *c) {
  for (size_t i = 0; i < n; i++)
    for (size_t k = i * PER; k < (i + 1) * PER; k++)
      for (size_t j = 0; j < m; j++) c[i * m + j] += value[k] * b[col[k] * m + j];
}

int main(void) {
  size_t n = opaque(1200), m = opaque(52);
  int *col = allocate(4 * n * PER);
  float *value = allocate(4 * n * PER), *b = allocate(4 * n * m), *c = allocate(4 * n * m);
  fill_ints(col, n * PER, n);
  fill_floats(value, n * PER);
  fill_floats(b, n * m);
  for (int t = 0; t < ROUNDS; t++) multiply(n, m, col, value, b, c);
  report_bytes(c, 4 * n * m);
}
