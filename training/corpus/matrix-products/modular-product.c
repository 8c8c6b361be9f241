// Multiplies matrices modulo a prime.
#include "../support.h"

int main(void) {
  const size_t n = 120;
  uint32_t *a = allocate(n * n * sizeof(uint32_t));
  uint32_t *b = allocate(n * n * sizeof(uint32_t));
  uint32_t *c = allocate(n * n * sizeof(uint32_t));
  fill_ints(a, n * n, 32749);
  fill_ints(b, n * n, 32749);
  for (int repeat = 0; repeat < opaque(1); repeat++) {
    for (size_t i = 0; i < n; i++)
      for (size_t j = 0; j < n; j++)
        for (size_t k = 0; k < n; k++)
          c[i * n + j] = (c[i * n + j] + a[i * n + k] * b[k * n + j]) % 32749;
  }
  report_bytes(c, n * n * sizeof(uint32_t));
  return 0;
}
