// Solves scrambled eight-puzzles by iterative deepening.
#include "../support.h"
enum { ROUNDS = 60 };
static int tile[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
static int estimate(void) {
  int sum = 0;
  for (int i = 0; i < 9; i++)
    if (tile[i]) sum += __builtin_abs(tile[i] / 3 - i / 3) + __builtin_abs(tile[i] % 3 - i % 3);
  return sum;
}
static int beside(int at, int d) {
  int y = at / 3 + (d == 0) - (d == 1), x = at % 3 + (d == 2) - (d == 3);
  return y < 0 || y > 2 || x < 0 || x > 2 ? -1 : 3 * y + x;
}
static void slide(int gap, int from) { tile[gap] = tile[from]; tile[from] = 0; }
static int solve(int gap, int last, int budget) {
  int h = estimate();
  if (!h || h > budget) return !h;
  for (int d = 0; d < 4; d++) {
    int to = beside(gap, d);
    if (to < 0 || to == last) continue;
    slide(gap, to);
    if (solve(to, gap, budget - 1)) return 1;
    slide(to, gap);
  }
  return 0;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    int gap = 0, budget = 0;
    for (int k = 0, to; k < 500; k++)
      if ((to = beside(gap, next_random() % 4)) >= 0) { slide(gap, to); gap = to; }
    while (!solve(gap, -1, budget)) budget++;
    report(budget);
  }
}
