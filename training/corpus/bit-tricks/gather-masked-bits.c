// Extracts the bits that a mask selects and packs them low.
#include "../support.h"

enum { N = 5000, ROUNDS = 38 };
static uint64_t value[N], mask[N];

static uint64_t extract(uint64_t v, uint64_t m) {
  uint64_t out = 0;
  for (uint64_t bit = 1; m; m &= m - 1, bit <<= 1)
    if (v & m & -m) out |= bit;
  return out;
}

int main(void) {
  fill_bytes(value, sizeof value, 256);
  fill_bytes(mask, sizeof mask, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) value[i] += extract(value[i], mask[i]);
  report_bytes(value, sizeof value);
}
