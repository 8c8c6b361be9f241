// Finds the position of the k-th set bit through a directory of counts.
#include "../support.h"

enum { WORDS = 4096, ROUNDS = 150000 };
static uint64_t bits[WORDS];
static uint32_t before[WORDS + 1];

static uint32_t select_bit(uint32_t k) {
  uint32_t w = 0;
  for (uint32_t step = WORDS / 2; step; step /= 2)
    if (before[w + step] <= k) w += step;
  uint64_t word = bits[w];
  for (k -= before[w]; k; k--) word &= word - 1;
  return 64 * w + __builtin_ctzll(word);
}

int main(void) {
  uint64_t sum = 0;
  fill_bytes(bits, sizeof bits, 256);
  for (int w = 0; w < WORDS; w++) before[w + 1] = before[w] + __builtin_popcountll(bits[w]);
  for (uint32_t t = 0; t < ROUNDS; t++) sum += select_bit(t * 2654435761u % before[WORDS]);
  report(sum);
}
