// Finds the position of the k-th set bit with a directory of block counts.
#include "../support.h"
enum { BLOCKS = 64, WORDS = 16, ROUNDS = 110000 };
static uint64_t bits[BLOCKS * WORDS];
static int before[BLOCKS + 1];
static int position(int k) {
  int b = 0;
  while (before[b + 1] <= k) b++;
  int w = b * WORDS;
  for (k -= before[b]; __builtin_popcountll(bits[w]) <= k; w++) k -= __builtin_popcountll(bits[w]);
  uint64_t word = bits[w];
  while (k--) word &= word - 1;
  return w * 64 + __builtin_ctzll(word);
}
int main(void) {
  fill_bytes(bits, sizeof bits, 256);
  for (int w = 0, n = 0; w < BLOCKS * WORDS; w++) before[w / WORDS + 1] = n += __builtin_popcountll(bits[w]);
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) sum += position(next_random() % before[BLOCKS]);
  report(sum);
}
