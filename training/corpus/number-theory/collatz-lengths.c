// The Collatz stopping times of a range of numbers, remembering the small ones.
#include "../support.h"

enum { KNOWN = 4096, ROUNDS = 160000 };
static uint16_t steps[KNOWN];

int main(void) {
  uint64_t total = 0;
  for (uint64_t start = 2; start < ROUNDS; start++) {
    uint64_t n = start;
    int count = 0;
    for (; n >= start || n >= KNOWN; count++) n = n & 1 ? 3 * n + 1 : n / 2;
    count += steps[n];
    if (start < KNOWN) steps[start] = count;
    total += count;
  }
  report(total);
}
