// A switch with ring buffers at its inputs and one packet per output and tick.
#include "../support.h"

enum { PORTS = 16, DEPTH = 32, ROUNDS = 60000 };
typedef struct { uint32_t head, tail, born[DEPTH]; uint8_t to[DEPTH]; } Queue;
static Queue queue[PORTS];

static void offer(Queue *q, uint32_t now, int to) {
  if (q->tail - q->head == DEPTH) return;
  q->born[q->tail % DEPTH] = now;
  q->to[q->tail++ % DEPTH] = to;
}

int main(void) {
  uint64_t delay = 0;
  uint32_t seed = next_random();
  for (uint32_t now = 0; now < ROUNDS; now++) {
    uint8_t busy[PORTS] = {0};
    for (int p = 0; p < PORTS; p++) {
      Queue *q = &queue[(p + now) % PORTS];
      seed = seed * 1664525 + 1013904223;
      if (seed >> 28 < 9) offer(q, now, seed >> 20 & (PORTS - 1));
      if (q->head != q->tail && !busy[q->to[q->head % DEPTH]]++) delay += now - q->born[q->head++ % DEPTH];
    }
  }
  report(delay);
}
