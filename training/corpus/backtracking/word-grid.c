// Counts the paths through a letter grid that spell a word.
#include "../support.h"
enum { SIZE = 24, ROUNDS = 35 };
static int spell(int n, char grid[n][n], int y, int x, const char *word) {
  if (grid[y][x] != *word) return 0;
  if (!word[1]) return 1;
  int count = 0;
  grid[y][x] = 0;
  for (int i = y - 1; i <= y + 1; i++)
    for (int j = x - 1; j <= x + 1; j++) count += spell(n, grid, i, j, word + 1);
  grid[y][x] = *word;
  return count;
}
int main(void) {
  static char grid[SIZE][SIZE];
  for (int r = 0, n = opaque(SIZE); r < ROUNDS; r++) {
    int count = 0;
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) grid[y][x] = "aest"[next_random() % 4];
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) count += spell(n, grid, y, x, "estate");
    report(count);
  }
}
