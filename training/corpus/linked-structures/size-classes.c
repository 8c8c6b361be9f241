// Allocates and fills objects from one free list for each size.
#include "../support.h"
enum { CLASSES = 12, LIVE = 1024, ROUNDS = 450000 };
typedef struct Block { struct Block *next; size_t words; uint64_t data[]; } Block;
static Block *spare[CLASSES + 1], *held[LIVE];
static Block *take(size_t words) {
  Block *b = spare[words];
  if (b) spare[words] = b->next;
  else b = allocate(sizeof *b + 8 * words);
  b->words = words;
  return b;
}
static void give(Block *b) { b->next = spare[b->words]; spare[b->words] = b; }
int main(void) {
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    uint32_t choice = next_random();
    Block **p = &held[choice % LIVE];
    if (*p) {
      for (size_t i = 0; i < (*p)->words; i++) sum += (*p)->data[i];
      give(*p);
    }
    *p = take(1 + choice / LIVE % CLASSES);
    for (size_t i = 0; i < (*p)->words; i++) (*p)->data[i] = r ^ i;
  }
  report(sum);
}
