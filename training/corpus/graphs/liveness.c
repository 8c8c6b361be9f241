// Backward data-flow analysis of live variables on a control-flow graph.
#include "../support.h"
enum { BLOCKS = 600, WORDS = 12, ROUNDS = 100 };
typedef struct Block { struct Block *next[2]; uint32_t use[WORDS], def[WORDS], live[WORDS]; } Block;
static int update(Block *b, int words) {
  uint32_t changed = 0;
  for (int w = 0; w < words; w++) {
    uint32_t in = b->use[w] | ((b->next[0]->live[w] | b->next[1]->live[w]) & ~b->def[w]);
    changed |= in ^ b->live[w];
    b->live[w] = in;
  }
  return changed != 0;
}
int main(void) {
  static Block block[BLOCKS];
  uint64_t sum = 0;
  for (int i = 0; i < BLOCKS; i++) {
    block[i] = (Block){.next = {block + (i + 1) % BLOCKS, block + next_random() % BLOCKS}};
    for (int w = 0; w < WORDS; w++) block[i].def[w] = next_random() & 0x11111111u << i % 4;
  }
  for (int r = 0, words = opaque(WORDS); r < ROUNDS; r++) {
    for (int i = 0; i < BLOCKS; i++) {
      block[i].use[i % WORDS] = 1u << (i / WORDS + r) % 32;
      for (int w = 0; w < words; w++) { sum += block[i].live[w]; block[i].live[w] = 0; }
    }
    for (int changed = 1; changed--;)
      for (int i = BLOCKS; i--;) changed |= update(block + i, words);
  }
  report(sum);
}
