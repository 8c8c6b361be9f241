// A map with double hashing that rehashes as it grows.
#include "../support.h"
enum { N = 130000 };
typedef struct { uint32_t key, value; } Entry;
typedef struct { Entry *slots; unsigned size, used; } Map;
static Entry *find(Map *m, uint32_t key) {
  unsigned i = key * 2654435761u >> 7, step = key >> 3 | 1;
  while (m->slots[i % m->size].key && m->slots[i % m->size].key != key) i += step;
  return &m->slots[i % m->size];
}
static void grow(Map *m) {
  Map big = {allocate(2 * m->size * sizeof(Entry)), 2 * m->size, m->used};
  for (unsigned i = 0; i < m->size; i++)
    if (m->slots[i].key) *find(&big, m->slots[i].key) = m->slots[i];
  *m = big;
}
int main(void) {
  Map m = {allocate(8 * sizeof(Entry)), 8, 0};
  for (int i = 0; i < 4 * N; i++) {
    uint32_t key = 1 + next_random() % 24000 * 7919;
    if (m.used * 5 > m.size * 4) grow(&m);
    Entry *e = find(&m, key);
    m.used += !e->key;
    *e = (Entry){key, e->value + i};
  }
  report_bytes(m.slots, m.size * sizeof(Entry));
}
