// Multiplies elements of a binary field by shifting and reducing.
#include "../support.h"

enum { N = 4000, ROUNDS = 73 };
static uint32_t a[N], b[N];

static uint32_t times(uint32_t x, uint32_t y) {
  uint32_t product = 0;
  for (int bit = 0; bit < 32; bit++) {
    product ^= x & -(y >> bit & 1);
    x = x << 1 ^ (0x8d & -(x >> 31));
  }
  return product;
}

int main(void) {
  fill_bytes(a, sizeof a, 256);
  fill_bytes(b, sizeof b, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) a[i] = times(a[i], b[i]);
  report_bytes(a, sizeof a);
}
