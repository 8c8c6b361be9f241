// Classifies packets by the first rule whose ranges all hold.
#include "../support.h"
enum { RULES = 120, FIELDS = 5, N = 2000, ROUNDS = 12 };
static struct { int lo[FIELDS], span[FIELDS]; } rule[RULES];
static int packet[N][FIELDS], hits[RULES + 1];
static int holds(int k, const int *p) {
  for (int f = 0; f < FIELDS; f++)
    if (p[f] < rule[k].lo[f] || p[f] > rule[k].lo[f] + rule[k].span[f]) return 0;
  return 1;
}
int main(void) {
  fill_ints(rule, RULES * FIELDS * 2, 700);
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(packet, N * FIELDS, 1000);
    for (int i = 0; i < N; i++) {
      int k = 0;
      while (k < RULES && !holds(k, packet[i])) k++;
      hits[k]++;
    }
  }
  report_bytes(hits, sizeof hits);
}
