// Counts how often each bit position is set in a stream of flags.
#include "../support.h"

enum { ROUNDS = 150 };

void tally(const uint16_t *flags, size_t n, uint32_t *count) {
  for (size_t i = 0; i < n; i++)
    for (int b = 0; b < 16; b++) count[b] += flags[i] >> b & 1;
}

int main(void) {
  size_t n = opaque(40000);
  uint16_t *flags = allocate(2 * n);
  uint32_t count[16] = {0};
  fill_bytes(flags, 2 * n, 256);
  for (int t = 0; t < ROUNDS; t++) tally(flags, n - t, count);
  report_bytes(count, sizeof count);
}
