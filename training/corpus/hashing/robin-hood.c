// Fills a Robin Hood table to nine tenths.
#include "../support.h"
enum { SIZE = 8192, ROUNDS = 30 };
typedef struct { uint32_t key, distance; } Slot;
static void insert(Slot *table, size_t mask, uint32_t key) {
  Slot held = {key, 1};
  for (size_t i = (key * 2654435761u >> 12) & mask; held.distance; i = (i + 1) & mask) {
    if (table[i].distance < held.distance) { Slot t = table[i]; table[i] = held; held = t; }
    if (held.distance) held.distance++;
  }
}
int main(void) {
  size_t n = opaque(SIZE);
  Slot *table = allocate(n * sizeof *table);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    for (size_t i = 0; i < n * 9 / 10; i++) insert(table, n - 1, next_random());
    for (size_t i = 0; i < n; i++) { sum += table[i].key ^ table[i].distance; table[i].distance = 0; }
  }
  report(sum);
}
