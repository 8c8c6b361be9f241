// Permutes an array by reversing the bits of each index.
#include "../support.h"

enum { BITS = 14, N = 1 << BITS, ROUNDS = 150 };
static uint32_t a[N];

static unsigned reversed(unsigned v) {
  unsigned out = 0;
  for (int b = 0; b < BITS; b++, v >>= 1) out = out << 1 | (v & 1);
  return out;
}

int main(void) {
  fill_ints(a, N, 1 << 30);
  for (int t = 0; t < ROUNDS; t++)
    for (unsigned i = 0; i < N; i++) {
      unsigned j = reversed(i);
      if (i >= j) continue;
      uint32_t kept = a[i];
      a[i] = a[j] + 1;
      a[j] = kept;
    }
  report_bytes(a, sizeof a);
}
