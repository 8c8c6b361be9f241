// Multiplies a byte matrix by the transpose of a signed one into 32-bit sums.
#include "../support.h"

static void right_transposed_bytes(size_t n, size_t m, size_t p, const uint8_t *restrict a,
    const int8_t *restrict b, int *restrict c) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < m; j++) {
      int s = 0;
      for (size_t k = 0; k < p; k++)
        s += a[i * p + k] * b[j * p + k];
      c[i * m + j] = s;
    }
}

int main(void) {
  size_t n = opaque(200), m = opaque(160), p = opaque(500);
  uint8_t *a = allocate(n * p * sizeof(uint8_t));
  int8_t *b = allocate(m * p * sizeof(int8_t));
  int *c = allocate(n * m * sizeof(int));
  fill_bytes(a, n * p, 256);
  fill_bytes(b, m * p, 256);
  for (int repeat = 0; repeat < opaque(5); repeat++) {
    right_transposed_bytes(n, m, p, a, b, c);
  }
  report_bytes(c, n * m * sizeof(int));
  return 0;
}
