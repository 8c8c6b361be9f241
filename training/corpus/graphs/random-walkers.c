// Counts the visits of walkers that step along edges together.
#include "../support.h"
enum { N = 16384, WALKERS = 256, ROUNDS = 15000 };
static int edge[N][4], visits[N], at[WALKERS];
static uint32_t seed[WALKERS];
int main(void) {
  fill_ints(edge, N * 4, N);
  fill_ints(seed, WALKERS, 1u << 31);
  for (int step = 0; step < ROUNDS; step++)
    for (int w = 0; w < WALKERS; w++) {
      seed[w] = seed[w] * 1664525 + 1013904223;
      at[w] = edge[at[w]][seed[w] >> 30];
      visits[at[w]]++;
    }
  report_bytes(visits, sizeof visits);
}
