// A matrix in slot-major ELLPACK form times a vector, row by row.
#include "../support.h"

enum { N = 4096, SLOTS = 18, ROUNDS = 100 };
static int col[SLOTS][N];
static float value[SLOTS][N], x[N], y[N];

int main(void) {
  fill_ints(col, SLOTS * N, N);
  fill_floats(value, SLOTS * N);
  fill_floats(x, N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int s = 0; s < SLOTS; s++) y[i] += value[s][i] * x[col[s][i]];
    for (int i = 0; i < N; i++) x[i] = y[i] /= SLOTS + 1;
  }
  report_bytes(x, sizeof x);
}
