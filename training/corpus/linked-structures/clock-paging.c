// Second-chance page replacement behind a two-level page table.
#include "../support.h"
enum { FRAMES = 700, ROUNDS = 800000 };
static short *directory[32];
static struct { short *owner; char referenced; } frame[FRAMES + 1];
int main(void) {
  uint64_t faults = 0;
  for (int r = 0, hand = 1; r < ROUNDS; r++) {
    unsigned page = next_random() % (r % 4 ? 512 : 2048);
    if (!directory[page / 64]) directory[page / 64] = allocate(64 * sizeof(short));
    short *entry = &directory[page / 64][page % 64];
    if (!*entry) {
      for (; frame[hand].referenced; hand = hand % FRAMES + 1) frame[hand].referenced = 0;
      if (frame[hand].owner) *frame[hand].owner = 0;
      frame[hand].owner = entry;
      *entry = hand;
      faults++;
    }
    frame[*entry].referenced = 1;
  }
  report(faults);
}
