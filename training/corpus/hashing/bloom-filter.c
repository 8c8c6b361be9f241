// Fills a Bloom filter and counts its positives.
#include "../support.h"
enum { BITS = 1 << 18, HASHES = 7, ROUNDS = 400000 };
static uint64_t filter[BITS / 64];
static unsigned bit(uint64_t key, int k) {
  key *= 0x9e3779b97f4a7c15;
  return ((key >> 40) + k * (key >> 17 | 1)) % BITS;
}
static int maybe(uint64_t key) {
  for (int k = 0; k < HASHES; k++)
    if (!(filter[bit(key, k) / 64] >> bit(key, k) % 64 & 1)) return 0;
  return 1;
}
int main(void) {
  for (uint64_t i = 0; i < 35000; i++)
    for (int k = 0; k < HASHES; k++) filter[bit(i * i, k) / 64] |= 1ull << bit(i * i, k) % 64;
  uint64_t hits = 0;
  for (int q = 0; q < ROUNDS; q++) hits += maybe(next_random());
  report(hits);
}
