// An event queue in a heap with four children to a node.
#include "../support.h"
enum { N = 4 * 2000 + 1, ROUNDS = 160000 };
typedef struct { double time; int64_t id; } Event;
static Event heap[N];
static void replace_first(Event e) {
  size_t i = 0;
  while (4 * i + 1 < N) {
    size_t best = 4 * i + 1;
    for (size_t k = 2; k <= 4; k++)
      if (heap[4 * i + k].time < heap[best].time) best = 4 * i + k;
    if (heap[best].time >= e.time) break;
    heap[i] = heap[best];
    i = best;
  }
  heap[i] = e;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) replace_first((Event){heap[0].time + next_random() * 1e-9, r});
  report_bytes(heap, sizeof heap);
}
