// Decides random 3-SAT formulas by splitting, with unit clauses first.
#include "../support.h"
enum { VARIABLES = 30, CLAUSES = 130, ROUNDS = 80 };
static int clause[CLAUSES][3];
static char holds[2 * VARIABLES];
static int solve(void) {
  int choice = -1, shortest = 4;
  for (int c = 0; c < CLAUSES; c++) {
    int open = 0, satisfied = 0, last = 0;
    for (int k = 0; k < 3; k++) {
      satisfied |= holds[clause[c][k]];
      if (!holds[clause[c][k] ^ 1]) { open++; last = clause[c][k]; }
    }
    if (!open) return 0;
    if (!satisfied && open < shortest) { shortest = open; choice = last; }
  }
  int found = choice < 0;
  for (int flip = 0; !found && flip <= (shortest > 1); flip++) {
    holds[choice ^ flip] = 1;
    found = solve();
    holds[choice ^ flip] = 0;
  }
  return found;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) { fill_ints(clause, 3 * CLAUSES, 2 * VARIABLES); report(solve()); }
}
