// Counts self-avoiding walks on the square lattice.
#include "../support.h"
enum { STEPS = 12, SIDE = 2 * STEPS + 1, ROUNDS = 6 };
static uint64_t walks(char *at, int left) {
  static const int step[4] = {1, -1, SIDE, -SIDE};
  if (!left) return 1;
  uint64_t count = 0;
  *at = 1;
  for (int d = 0; d < 4; d++)
    if (!at[step[d]]) count += walks(at + step[d], left - 1);
  *at = 0;
  return count;
}
int main(void) {
  static char lattice[SIDE * SIDE];
  for (int r = 0; r < ROUNDS; r++) report(walks(lattice + SIDE * SIDE / 2, opaque(STEPS)));
}
