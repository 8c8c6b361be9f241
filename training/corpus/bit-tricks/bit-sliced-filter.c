// Finds the rows below a threshold in a column stored as bit planes.
#include "../support.h"

enum { PLANES = 12, ROUNDS = 1000 };

static uint64_t count_below(int words, uint64_t plane[PLANES][words], unsigned limit) {
  uint64_t count = 0;
  for (int w = 0; w < words; w++) {
    uint64_t less = 0, equal = -1;
    for (int p = PLANES - 1; p >= 0; p--)
      if (limit >> p & 1) less |= equal & ~plane[p][w], equal &= plane[p][w];
      else equal &= ~plane[p][w];
    count += __builtin_popcountll(less);
  }
  return count;
}

int main(void) {
  int words = opaque(2000);
  void *planes = allocate(8 * PLANES * words);
  uint64_t total = 0;
  fill_bytes(planes, 8 * PLANES * words, 256);
  for (int t = 0; t < ROUNDS; t++) total += count_below(words, planes, next_random());
  report(total);
}
