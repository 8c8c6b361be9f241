// Counts queen placements, checking each against the earlier rows.
#include "../support.h"
enum { SIZE = 9, ROUNDS = 12 };
static int column[SIZE];
static int safe(int row, int c) {
  for (int r = 0; r < row; r++)
    if (column[r] == c || column[r] - c == row - r || c - column[r] == row - r) return 0;
  return 1;
}
static int place(int row, int n) {
  if (row == n) return 1;
  int count = 0;
  for (int c = 0; c < n; c++)
    if (safe(row, c)) { column[row] = c; count += place(row + 1, n); }
  return count;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) report(place(0, opaque(SIZE)));
}
