// A symmetric matrix, stored as the triplets of one triangle, times a vector.
#include "../support.h"

enum { N = 4000, COUNT = 30000, ROUNDS = 200 };
static struct { int row, col; float value; } entry[COUNT];
static float x[N], y[N];

int main(void) {
  fill_ints(entry, 3 * COUNT, N);
  for (int k = 0; k < COUNT; k++) entry[k].value = 0.01f * (1 + k % 5);
  for (int t = 0; t < ROUNDS; t++) {
    for (int k = 0; k < COUNT; k++) {
      y[entry[k].row] += entry[k].value * x[entry[k].col];
      if (entry[k].row != entry[k].col) y[entry[k].col] += entry[k].value * x[entry[k].row];
    }
    for (int i = 0; i < N; i++) x[i] = y[i], y[i] = 1;
  }
  report_bytes(x, sizeof x);
}
