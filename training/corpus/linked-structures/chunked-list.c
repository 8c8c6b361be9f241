// Updates and sums a list whose nodes hold short arrays.
#include "../support.h"
enum { CHUNKS = 600, CAPACITY = 30, ROUNDS = 1600 };
typedef struct Chunk { struct Chunk *next; int count, item[CAPACITY]; } Chunk;
int64_t decay(Chunk *c, int bonus) {
  int64_t sum = 0;
  for (; c; c = c->next)
    for (int i = 0; i < c->count; i++) sum += c->item[i] = c->item[i] - c->item[i] / 8 + (bonus ^ i);
  return sum;
}
int main(void) {
  Chunk *head = 0;
  for (int i = 0; i < CHUNKS; i++) {
    Chunk *c = allocate(sizeof *c);
    c->next = head;
    c->count = CAPACITY / 2 + next_random() % (CAPACITY / 2);
    fill_ints(c->item, c->count, 1000);
    head = c;
  }
  uint64_t total = 0;
  for (int r = 0; r < ROUNDS; r++) total += decay(head, r);
  report(total);
}
