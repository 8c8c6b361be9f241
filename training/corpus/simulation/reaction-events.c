// Picks chemical reactions one at a time in proportion to their propensities.
#include "../support.h"

enum { SPECIES = 12, REACTIONS = 30, ROUNDS = 100000 };
static int rule[REACTIONS][3], amount[SPECIES];

int main(void) {
  double rate[REACTIONS], clock = 0;
  fill_ints(rule, 3 * REACTIONS, SPECIES);
  fill_ints(amount, SPECIES, 500);
  fill_doubles(rate, REACTIONS);
  for (int t = 0; t < ROUNDS; t++) {
    double chance[REACTIONS], total = 0;
    for (int r = 0; r < REACTIONS; r++)
      total += chance[r] = rate[r] * (amount[rule[r][0]] + 1) * (amount[rule[r][1]] + 1);
    double pick = total * (next_random() % 65536) / 65536;
    int r = 0;
    while (r < REACTIONS - 1 && (pick -= chance[r]) > 0) r++;
    if (amount[rule[r][0]]) amount[rule[r][0]]--, amount[rule[r][2]]++;
    clock += 1 / total;
  }
  report_double(clock);
  report_bytes(amount, sizeof amount);
}
