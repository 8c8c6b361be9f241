// Lists the partitions of a number without recursion and tallies their parts.
#include "../support.h"
enum { TOTAL = 42, ROUNDS = 15 };
int main(void) {
  int part[TOTAL], tally[TOTAL + 1] = {0};
  for (int r = 0; r < ROUNDS; r++) {
    part[0] = opaque(TOTAL);
    for (int n = 1; part[0] > 1;) {
      for (int i = 0; i < n; i++) tally[part[i]] += i;
      int rest = 1;
      for (; part[n - 1] == 1; n--) rest++;
      int size = --part[n - 1];
      for (; rest > size; rest -= size) part[n++] = size;
      part[n++] = rest;
    }
  }
  report_bytes(tally, sizeof tally);
}
