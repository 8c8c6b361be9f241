// Allocates runs of free bits from a bitmap by shifting and masking.
#include "../support.h"

enum { WORDS = 256, ROUNDS = 39000 };
static uint64_t used[WORDS];

static int claim(int length) {
  for (int w = 0; w < WORDS; w++) {
    uint64_t starts = ~used[w];
    for (int left = length; left > 1 && starts; left -= left / 2) starts &= starts >> left / 2;
    if (!starts) continue;
    int at = __builtin_ctzll(starts);
    used[w] |= ((1ull << length) - 1) << at;
    return 64 * w + at;
  }
  return -1;
}

int main(void) {
  uint64_t digest = 0;
  for (int t = 0; t < ROUNDS; t++) {
    uint32_t r = next_random();
    digest = digest * 31 + claim(1 + r % 24);
    if (t % 4 == 0) used[(r >> 8) % WORDS] = 0;
  }
  report(digest);
}
