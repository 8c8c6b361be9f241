// Finds the stored key with the greatest xor in a binary trie.
#include "../support.h"
enum { KEYS = 3000, BITS = 20, ROUNDS = 90000 };
static int child[KEYS * BITS][2];
static uint32_t farthest(uint32_t key) {
  uint32_t best = 0;
  for (int b = BITS - 1, n = 0; b >= 0; b--) {
    int want = ~key >> b & 1;
    if (child[n][want]) { best |= 1u << b; n = child[n][want]; }
    else n = child[n][!want];
  }
  return best;
}
int main(void) {
  for (int i = 0, used = 0; i < KEYS; i++)
    for (int b = BITS - 1, n = 0, key = next_random() >> 1; b >= 0; n = child[n][key >> b-- & 1])
      if (!child[n][key >> b & 1]) child[n][key >> b & 1] = ++used;
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) sum += farthest(next_random());
  report(sum);
}
