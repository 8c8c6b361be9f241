// Linear shallow-water waves with rotation, in an array of cells.
#include "../support.h"

enum { ROUNDS = 76 };
typedef struct { float h, u, v; } Cell;

static void advance(size_t n, Cell g[n][n]) {
  for (size_t i = 1; i < n; i++)
    for (size_t j = 1; j < n; j++) {
      g[i][j].u += 0.01f * g[i][j].v - 0.2f * (g[i][j].h - g[i][j - 1].h);
      g[i][j].v -= 0.01f * g[i][j].u + 0.2f * (g[i][j].h - g[i - 1][j].h);
    }
  for (size_t i = 1; i < n - 1; i++)
    for (size_t j = 1; j < n - 1; j++)
      g[i][j].h -= 0.2f * (g[i][j + 1].u - g[i][j].u + g[i + 1][j].v - g[i][j].v);
}

int main(void) {
  size_t n = opaque(240);
  void *grid = allocate(n * n * sizeof(Cell));
  fill_floats(grid, 3 * n * n);
  for (int t = 0; t < ROUNDS; t++) advance(n, grid);
  report_bytes(grid, n * n * sizeof(Cell));
}
