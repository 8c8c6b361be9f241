// Counts the misses of an eight-way cache that evicts the oldest line.
#include "../support.h"
enum { SETS = 64, WAYS = 8, N = 20000, ROUNDS = 35 };
static uint32_t tag[SETS][WAYS], stamp[SETS][WAYS], now;
static int miss(uint32_t line) {
  int set = line % SETS, oldest = 0;
  for (int w = 0; w < WAYS; w++)
    if (tag[set][w] == line) { stamp[set][w] = ++now; return 0; }
  for (int w = 1; w < WAYS; w++)
    if (stamp[set][w] < stamp[set][oldest]) oldest = w;
  tag[set][oldest] = line;
  stamp[set][oldest] = ++now;
  return 1;
}
int main(void) {
  static uint32_t trace[N];
  fill_ints(trace, N, 900);
  uint64_t misses = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) misses += miss(trace[i] + r);
  report(misses);
}
