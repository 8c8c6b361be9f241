// Visits all subsets of one size by Gosper's trick and counts those without neighbours.
#include "../support.h"

enum { ROUNDS = 10 };

static uint32_t successor(uint32_t set) {
  uint32_t raised = set + (set & -set);
  return raised | (set ^ raised) >> (2 + __builtin_ctz(set));
}

int main(void) {
  uint64_t count = 0;
  for (int t = 0; t < ROUNDS; t++) {
    uint32_t end = 1u << opaque(22), banned = next_random() & 0x11111;
    for (uint32_t set = 255; set < end; set = successor(set)) count += !(set & (set >> 1 | banned));
  }
  report(count);
}
