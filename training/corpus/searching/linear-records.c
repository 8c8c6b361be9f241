// Finds the first record that passes a filter.
#include "../support.h"
enum { N = 1500, ROUNDS = 12000 };
typedef struct { int id, price, stock; } Item;
const Item *first(const Item *p, const Item *end, int id, int budget) {
  for (; p != end; p++)
    if (p->id == id && p->price <= budget && p->stock) return p;
  return 0;
}
int main(void) {
  static Item items[N];
  fill_ints(items, N * 3, 1000);
  uint64_t sum = 0;
  for (int q = 0, n = opaque(N); q < ROUNDS; q++) {
    const Item *hit = first(items, items + n, next_random() % 1000, 700);
    if (hit) sum += hit->stock;
  }
  report(sum);
}
