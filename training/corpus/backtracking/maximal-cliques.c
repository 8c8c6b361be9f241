// Bron-Kerbosch enumeration of cliques on bit masks.
#include "../support.h"
enum { ROUNDS = 60 };
static uint64_t neighbours[64];
static int cliques(uint64_t candidates, uint64_t excluded) {
  if (!candidates) return !excluded;
  int pivot = 0, most = -1, count = 0;
  for (uint64_t m = candidates | excluded; m; m &= m - 1) {
    int v = __builtin_ctzll(m), degree = __builtin_popcountll(candidates & neighbours[v]);
    if (degree > most) { most = degree; pivot = v; }
  }
  for (uint64_t m = candidates & ~neighbours[pivot]; m; m &= m - 1) {
    int v = __builtin_ctzll(m);
    count += cliques(candidates & neighbours[v], excluded & neighbours[v]);
    candidates ^= 1ull << v;
    excluded |= 1ull << v;
  }
  return count;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < 64; i++)
      for (int j = 0; j < i; j++)
        if (next_random() % 2) { neighbours[i] ^= 1ull << j; neighbours[j] ^= 1ull << i; }
    report(cliques(~0ull, 0));
  }
}
