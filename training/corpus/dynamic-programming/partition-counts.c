// Counts the partitions of each number, modulo a word.
#include "../support.h"

int main(void) {
  int n = opaque(1800);
  uint64_t *ways = allocate(n * sizeof(uint64_t));
  for (int run = 0; run < opaque(12); run++) {
    for (int s = 0; s < n; s++)
      ways[s] = s == 0;
    for (int part = 1; part < n; part++)
      for (int s = part; s < n; s++)
        ways[s] += ways[s - part];
  }
  report_bytes(ways, n * sizeof(uint64_t));
  return 0;
}
