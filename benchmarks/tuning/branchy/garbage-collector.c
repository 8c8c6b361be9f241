// Grows and rewires a graph of cells in a heap that a mark-and-sweep collector keeps.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define CELLS 100000
#define ROOTS 3000
#define MUTATIONS 5500000

static uint64_t seed = 107, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

typedef struct Cell {
  struct Cell *field[2];
  int value, marked;
} Cell;

static Cell heap[CELLS], *roots[ROOTS], *unused, *pending[CELLS];

static int shade(Cell *cell, int waiting) {
  if (cell && !cell->marked) {
    cell->marked = 1;
    pending[waiting++] = cell;
  }
  return waiting;
}

static void collect(void) {
  int waiting = 0;
  for (int r = 0; r < ROOTS; r++)
    waiting = shade(roots[r], waiting);
  while (waiting > 0) {
    Cell *cell = pending[--waiting];
    record(cell->value);
    waiting = shade(cell->field[1], shade(cell->field[0], waiting));
  }
  for (Cell *cell = heap; cell < heap + CELLS; cell++) {
    if (cell->marked) {
      cell->marked = 0;
    } else {
      cell->field[0] = unused;
      unused = cell;
    }
  }
}

// Both fields must be reachable from the roots.
static Cell *new_cell(Cell *first, Cell *second, int value) {
  if (!unused)
    collect();
  if (!unused) {
    fputs("the heap is full\n", stderr);
    exit(1);
  }
  Cell *cell = unused;
  unused = cell->field[0];
  *cell = (Cell){{first, second}, value, 0};
  return cell;
}

static Cell *wander(Cell *cell) {
  for (int turns = random_below(64); turns > 1 && cell && cell->field[turns & 1]; turns >>= 1)
    cell = cell->field[turns & 1];
  return cell;
}

int main(void) {
  for (int step = 0; step < MUTATIONS; step++) {
    Cell **root = &roots[random_below(ROOTS)];
    Cell *other = wander(roots[random_below(ROOTS)]);
    int action = random_below(16);
    if (action < 9)
      *root = new_cell(*root, action == 0 ? other : NULL, step);
    else if (action < 12 && other)
      other->field[action & 1] = new_cell(NULL, NULL, step);
    else if (action < 15 && other)
      other->value ^= step;
    else
      *root = NULL;
  }
  unused = NULL;
  collect();
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
