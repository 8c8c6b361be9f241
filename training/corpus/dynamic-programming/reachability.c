// Closes a relation kept as bytes under transitivity.
#include <string.h>
#include "../support.h"

void reachability(size_t n, uint8_t *r) {
  for (size_t k = 0; k < n; k++)
    for (size_t i = 0; i < n; i++)
      for (size_t j = 0; j < n; j++)
        r[i * n + j] |= r[i * n + k] & r[k * n + j];
}

int main(void) {
  const size_t n = 190;
  uint8_t *r = allocate(n * n * sizeof(uint8_t));
  fill_bytes(r, n * n, 150);
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      r[i * n + j] = r[i * n + j] == 0;
  void *r_start = memcpy(allocate(n * n * sizeof(uint8_t)), r, n * n * sizeof(uint8_t));
  for (int repeat = 0; repeat < opaque(2); repeat++) {
    memcpy(r, r_start, n * n * sizeof(uint8_t));
    reachability(n, r);
  }
  report_bytes(r, n * n * sizeof(uint8_t));
  return 0;
}
