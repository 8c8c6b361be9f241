// A bucketed cuckoo cache that drops a key after too many evictions.
#include "../support.h"
enum { ROUNDS = 270000, WAYS = 4 };
static uint32_t table[2][1024][WAYS];
static uint32_t *bucket(int side, uint32_t key) {
  return table[side][key * (side ? 0x85ebca6bu : 0x9e3779b1u) >> 22];
}
static int has(uint32_t key) {
  for (int side = 0; side < 2; side++)
    for (int w = 0; w < WAYS; w++)
      if (bucket(side, key)[w] == key) return 1;
  return 0;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    uint32_t key = 1 + next_random() % 14000;
    if (has(key)) continue;
    for (int kick = 0; key && kick < 16; kick++) {
      uint32_t *p = bucket(kick & 1, key) + (r + kick / 2) % WAYS, old = *p;
      *p = key;
      key = old;
    }
  }
  report_bytes(table, sizeof table);
}
