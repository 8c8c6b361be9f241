// Prefix sums by doubling the distance, between two buffers.
#include "../support.h"

enum { ROUNDS = 40 };

void scan(size_t n, uint64_t *a, uint64_t *b) {
  for (size_t gap = 1; gap < n; gap *= 2) {
    for (size_t i = gap; i < n; i++) b[i] = a[i] + a[i - gap];
    for (size_t i = gap; i < n; i++) a[i] = b[i] ^ 1;
  }
}

int main(void) {
  size_t n = opaque(30000);
  uint64_t *a = allocate(8 * n), *b = allocate(8 * n);
  fill_bytes(a, 8 * n, 256);
  for (int t = 0; t < ROUNDS; t++) scan(n, a, b);
  report_bytes(a, 8 * n);
}
