// Counts set bits with carry-save adders and a sideways sum.
#include "../support.h"

enum { N = 8192, ROUNDS = 1500 };
static uint64_t word[N];

static uint64_t ones_in(uint64_t v) {
  v -= v >> 1 & 0x5555555555555555;
  v = (v & 0x3333333333333333) + (v >> 2 & 0x3333333333333333);
  return ((v + (v >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

int main(void) {
  uint64_t total = 0;
  fill_bytes(word, sizeof word, 256);
  for (int t = 0; t < ROUNDS; t++) {
    uint64_t ones = total;
    for (int i = 0; i < N; i += 2) {
      uint64_t half = ones ^ word[i];
      total += 2 * ones_in((ones & word[i]) | (half & word[i + 1]));
      ones = half ^ word[i + 1];
    }
    total += ones_in(ones);
  }
  report(total);
}
