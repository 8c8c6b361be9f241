// Counts completions of a sudoku, filling the most constrained cell first.
#include "../support.h"
enum { ROUNDS = 5000 };
static int grid[9][9], row[9], column[9], box[9], found;
static void toggle(int y, int x, int bit) {
  grid[y][x] ^= bit; row[y] ^= bit; column[x] ^= bit; box[y / 3 * 3 + x / 3] ^= bit;
}
static void solve(void) {
  int fewest = 10, by = 0, bx = 0, options = 0;
  for (int y = 0; y < 9; y++)
    for (int x = 0; x < 9; x++) {
      int open = 511 & ~(row[y] | column[x] | box[y / 3 * 3 + x / 3]), n = __builtin_popcount(open);
      if (!grid[y][x] && n < fewest) { fewest = n; by = y; bx = x; options = open; }
    }
  if (fewest == 10 && ++found == ROUNDS) report_bytes(grid, sizeof grid);
  for (; options && found < ROUNDS; options &= options - 1) {
    toggle(by, bx, options & -options);
    solve();
    toggle(by, bx, options & -options);
  }
}
int main(void) {
  for (int i = 0; i < 9; i++) toggle(i, i, 1 << opaque(i));
  solve();
}
