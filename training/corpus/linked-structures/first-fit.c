// A first-fit allocator that joins free neighbours as it scans.
#include "../support.h"
enum { WORDS = 8000, LIVE = 200, ROUNDS = 20000 };
static int heap[WORDS + 1], held[LIVE];  // A header is the block's size, negated while in use.
static int take(int size) {
  for (int at = 0; at < WORDS; at += heap[at] < 0 ? -heap[at] : heap[at]) {
    if (heap[at] < 0) continue;
    while (heap[at + heap[at]] > 0) heap[at] += heap[at + heap[at]];
    if (heap[at] < size) continue;
    if (heap[at] > size) heap[at + size] = heap[at] - size;
    heap[at] = -size;
    return at + 1;
  }
  return 0;
}
int main(void) {
  heap[0] = WORDS;
  for (int r = 0; r < ROUNDS; r++) {
    int *p = &held[next_random() % LIVE];
    if (*p) heap[*p - 1] *= -1;
    *p = take(2 + next_random() % 40);
  }
  report_bytes(held, sizeof held);
}
