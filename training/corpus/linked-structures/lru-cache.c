// A least-recently-used cache on a doubly linked list.
#include "../support.h"
enum { KEYS = 8192, CAPACITY = 3000, ROUNDS = 900000 };
typedef struct Entry { struct Entry *before, *after; } Entry;
static Entry entry[KEYS], ring = {&ring, &ring};
static void detach(Entry *e) { e->before->after = e->after; e->after->before = e->before; e->after = 0; }
static void attach(Entry *e) { *e = (Entry){&ring, ring.after}; ring.after->before = e; ring.after = e; }
int main(void) {
  uint32_t seed = next_random(), hits = 0, size = 0;
  for (int r = 0; r < ROUNDS; r++) {
    seed = seed * 1664525 + 1013904223;
    Entry *e = entry + (seed >> 19 >> r % 3);
    if (e->after) { detach(e); hits++; }
    else if (size == CAPACITY) detach(ring.before);
    else size++;
    attach(e);
  }
  report(hits);
}
