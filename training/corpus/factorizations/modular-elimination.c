// Eliminates below the diagonal modulo a prime, without division.
#include <string.h>
#include "../support.h"

static void modular_elimination(size_t n, uint32_t *a) {
  for (size_t k = 0; k < n; k++)
    for (size_t i = k + 1; i < n; i++) {
      uint32_t f = 10007 - a[i * n + k], p = a[k * n + k];
      for (size_t j = k; j < n; j++)
        a[i * n + j] = (a[i * n + j] * p + a[k * n + j] * f) % 10007;
    }
}

int main(void) {
  const size_t n = 200;
  uint32_t *a = allocate(n * n * sizeof(uint32_t));
  fill_ints(a, n * n, 10007);
  void *a_start = memcpy(allocate(n * n * sizeof(uint32_t)), a, n * n * sizeof(uint32_t));
  for (int repeat = 0; repeat < opaque(11); repeat++) {
    memcpy(a, a_start, n * n * sizeof(uint32_t));
    modular_elimination(n, a);
  }
  report_bytes(a, n * n * sizeof(uint32_t));
  return 0;
}
