// Makes sudoku puzzles: clues are taken from a full grid for as long as the solution stays unique.
#include <inttypes.h>
#include <stdio.h>

#define PUZZLES 170

static uint64_t seed = 104, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

static int grid[81];
static unsigned in_row[9], in_column[9], in_box[9];

static int box(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

// Writes the digit into an empty cell, or takes it out again.
static void toggle(int cell, int digit) {
  grid[cell] ^= digit;
  in_row[cell / 9] ^= 1u << digit;
  in_column[cell % 9] ^= 1u << digit;
  in_box[box(cell)] ^= 1u << digit;
}

static unsigned allowed(int cell) { return ~(in_row[cell / 9] | in_column[cell % 9] | in_box[box(cell)]) & 0x3fe; }

static int tightest_cell(void) {
  int best = -1, fewest = 10;
  for (int cell = 0; cell < 81 && fewest > 1; cell++) {
    if (grid[cell])
      continue;
    int choices = 0;
    for (unsigned digits = allowed(cell); digits; digits &= digits - 1)
      choices++;
    if (choices < fewest)
      best = cell, fewest = choices;
  }
  return best;
}

static int count_solutions(int enough) {
  int cell = tightest_cell(), found = 0;
  if (cell < 0)
    return 1;
  for (int digit = 1; digit <= 9 && found < enough; digit++)
    if (allowed(cell) >> digit & 1) {
      toggle(cell, digit);
      found += count_solutions(enough - found);
      toggle(cell, digit);
    }
  return found;
}

static int fill_grid(void) {
  int cell = tightest_cell(), first = random_below(9);
  if (cell < 0)
    return 1;
  for (int i = 0; i < 9; i++) {
    int digit = 1 + (first + i) % 9;
    if (allowed(cell) >> digit & 1) {
      toggle(cell, digit);
      if (fill_grid())
        return 1;
      toggle(cell, digit);
    }
  }
  return 0;
}

int main(void) {
  for (int p = 0; p < PUZZLES; p++) {
    fill_grid();
    for (int attempt = 0; attempt < 150; attempt++) {
      int cell = random_below(81), digit = grid[cell];
      if (digit == 0)
        continue;
      toggle(cell, digit);
      if (count_solutions(2) > 1)
        toggle(cell, digit);
    }
    for (int cell = 0; cell < 81; cell++) {
      record(grid[cell]);
      if (grid[cell])
        toggle(cell, grid[cell]);
    }
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
