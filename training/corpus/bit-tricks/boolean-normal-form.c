// The algebraic normal form of a packed truth table by XOR butterflies.
#include "../support.h"

enum { WORDS = 4096, ROUNDS = 930 };
static uint64_t table[WORDS];
static const uint64_t low[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

int main(void) {
  fill_bytes(table, sizeof table, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int v = 0; v < 6; v++)
      for (int w = 0; w < WORDS; w++) table[w] ^= (table[w] & low[v]) << (1 << v);
    for (int gap = 1; gap < WORDS; gap *= 2)
      for (int base = 0; base < WORDS; base += 2 * gap)
        for (int w = base; w < base + gap; w++) table[w + gap] ^= table[w];
    table[t % WORDS]++;
  }
  report_bytes(table, sizeof table);
}
